"""One small deck, in the shapes that users bring."""

import io

import openpyxl

from keeper.games.recall import SceneLine
from keeper.problem import Problem
from keeper.storage.decks import load_deck

HEADER = ["card", "detail", "object", "relation", "place"]
ROWS = [
    ["1", "chipped", "teapot", "on", "Grandma's dresser"],
    ["1", "muddy", "wellies", "by", "back door"],
    ["1", "dark green", "sewing box", "under", "stairs"],
    ["1", "old", "menu", "inside", "café tin"],
    ["1", "knitted", "rabbit", "next to", "wireless"],
    ["1", "brass", "bell", "behind", "clock"],
    ["2", "striped", "kite", "on", "lawn"],
    ["2", "rusty", "spade", "in", "shed"],
    ["2", "clay", "gnome", "by", "pond"],
    ["2", "straw", "hat", "under", "tree"],
    ["2", "huge", "pumpkin", "behind", "fence"],
    ["2", "rubber", "duck", "beside", "barrel"],
]
HOUSE = [
    "A chipped teapot on Grandma's dresser.",
    "Muddy wellies by the back door.",
    "A dark green sewing box under the stairs.",
    "An old menu inside the café tin.",
    "A knitted rabbit next to the wireless.",
    "A brass bell behind the clock.",
]
GARDEN = [str(SceneLine(*row[1:])) for row in ROWS[6:]]
TEXT = "\n".join([*HOUSE, "", *GARDEN, ""])


def delimited(rows=(HEADER, *ROWS), separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def sentences(deck):
    return [[str(line) for line in scene.lines] for scene in deck.scenes]


def complaints(path):
    """Whether they refuse the file, or only hold back a card."""
    try:
        deck = load_deck(path)
    except Problem as problem:
        return str(problem)
    return "\n".join([*deck.left_out, *deck.notes])
