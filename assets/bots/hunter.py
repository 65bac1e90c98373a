#!/usr/bin/env python3
"""A Battleship bot: it hunts on a checkerboard, and fires beside its hits. See docs/bots.md."""

import random
import sys

Cell = tuple[int, int]  # Row and column, from 0.


def parse(text: str) -> Cell:
    return ord(text[0]) - ord("A"), int(text[1:]) - 1


def name(cell: Cell) -> str:
    return f"{chr(ord('A') + cell[0])}{cell[1] + 1}"


def around(cell: Cell) -> set[Cell]:
    """The cell and its eight neighbours."""
    return {(cell[0] + down, cell[1] + right) for down in (-1, 0, 1) for right in (-1, 0, 1)}


class Hunter:
    """What the bot knows in one game."""

    def __init__(self, rows: int, columns: int, touching: bool) -> None:
        self.targets: set[Cell] = {(row, column) for row in range(rows) for column in range(columns)}
        self.hits: set[Cell] = set()
        self.touching = touching

    def promise(self, cell: Cell) -> float:
        row, column = cell
        beside = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
        return 4 * len(beside & self.hits) + 2 * ((row + column) % 2) + random.random()

    def fire(self, shots: int) -> list[Cell]:
        return sorted(self.targets, key=self.promise, reverse=True)[:shots]

    def hear(self, cell: Cell, answer: str) -> None:
        self.targets.discard(cell)
        if answer != "miss":
            self.hits.add(cell)
        if answer == "sunk" and not self.touching:
            self.clear_wreck(cell)

    def clear_wreck(self, cell: Cell) -> None:
        """Where ships may not touch, the water around a wreck may not be fired at."""
        self.hits.discard(cell)
        self.targets -= around(cell)
        for part in around(cell) & self.hits:
            self.clear_wreck(part)


def main() -> None:
    rows, columns, touching = 10, 10, True
    hunter = Hunter(rows, columns, touching)
    for line in sys.stdin:
        match line.split():
            case ["battleship", _]:
                print("name Hunter", flush=True)
            case ["board", height, width]:
                rows, columns = int(height), int(width)
            case ["touching", allowed]:
                touching = allowed == "yes"
            case ["game"]:
                hunter = Hunter(rows, columns, touching)
            case ["place"]:
                print("random", flush=True)
            case ["fire", shots]:
                print(*map(name, hunter.fire(int(shots))), flush=True)
            case ["answer", cell, answer, *_]:
                hunter.hear(parse(cell), answer)


if __name__ == "__main__":
    main()
