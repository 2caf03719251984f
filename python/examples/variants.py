"""Solves a Sudoku-X and a jigsaw Sudoku as exact-cover problems.

python variants.py
"""

import ninefold

ROWS = [list(range(row * 9, row * 9 + 9)) for row in range(9)]
COLUMNS = [list(range(column, 81, 9)) for column in range(9)]
DIAGONALS = [list(range(0, 81, 10)), list(range(8, 73, 8))]


def regions(drawing: str) -> list[list[int]]:
    """The cells of each region, in a drawing that has its letter in each of them."""
    letters = "".join(drawing.split())
    return [[cell for cell in range(81) if letters[cell] == it] for it in sorted(set(letters))]


BOXES = regions("aaabbbccc" * 3 + "dddeeefff" * 3 + "ggghhhiii" * 3)
PIECES = regions("""
    aabbbbccc
    aaaabbccc
    aaabbbccc
    ddddeefff
    dddeeefff
    ddeeeefff
    hhhhhhiii
    ghhghgiii
    ggggggiii
""")

VARIANTS = {
    "Sudoku-X": (
        "...1.....58.7.46.....63.................694.3..9......6.24.....7..........4....7.",
        ROWS + COLUMNS + BOXES + DIAGONALS,
    ),
    "jigsaw": (
        ".6......7.34.8...5.9...2.8...59.........18....2...6.......3...17.2.........5.....",
        ROWS + COLUMNS + PIECES,
    ),
}


def solutions(puzzle: str, houses: list[list[int]], limit: int = 2) -> list[str]:
    """Each cell needs a digit, and each house needs each digit once."""
    choices = [
        (cell, digit)
        for cell, given in enumerate(puzzle)
        for digit in ("123456789" if given == "." else given)
    ]
    options = [
        [cell, *((index, digit) for index, house in enumerate(houses) if cell in house)]
        for cell, digit in choices
    ]
    found = ninefold.cover(options, limit=limit)
    return ["".join(choices[index][1] for index in chosen) for chosen in found]


if __name__ == "__main__":
    for name, (puzzle, houses) in VARIANTS.items():
        print(name, *solutions(puzzle, houses))
