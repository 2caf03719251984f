//! The tests of the library's interface and of the real command. They are one program, so that they
//! are linked once. `cargo test --test all resume::` runs one module.

mod around;
mod bench;
mod cli;
mod clusters;
#[cfg(feature = "cli")]
mod common;
mod containers;
mod cover;
mod datasets;
mod faults;
mod formats;
mod generator;
mod grid;
mod large_grids;
mod library;
mod logic;
mod reading;
mod resume;
mod scales;
mod tables;
