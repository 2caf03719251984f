name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            check: .ci/run
          - os: macos-latest
            check: cargo test --locked && python/check
          - os: windows-latest
            check: cargo test --locked
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup update --no-self-update stable
      - run: ${{ matrix.check }}
