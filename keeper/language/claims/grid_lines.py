"""Which line of MemoRandom's grid a phrase means: "down the middle", "second column from the right"."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from keeper.games.memorandom import GridLine, Run, lines_of
from keeper.language.claims.words import Ambiguous, Impossible
from keeper.language.numbers import number_word, value_of

_ORDINAL = "first|second|third|fourth|fifth|sixth"
_CARDINAL = r"one|two|to|three|four|for|five|six|seven|eight|nine|zero|[0-9]{1,4}"
_SOUND_LIKE_COUNTS = {"to": 2, "for": 4}
_SIDE = "top|bottom|left|right"
_EDGES = {"top": Run.ROW, "bottom": Run.ROW, "left": Run.COLUMN, "right": Run.COLUMN}
_OPPOSITE = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
_FALLING = "falling|descending|main|leading|backslash"
_RISING = "rising|ascending|anti|antidiagonal|slash"
_TWO_LINES = re.compile(
    rf"\b(row|column)\b.* and .*\b\1\b|\b(?:(?:top|bottom) row|(?:left|right) column)\b.*\b(?:{_ORDINAL})\b"
)
_SEVERAL = "That names more than one line. Which one?"

_LINE_WORDS = frozenset(
    f"{_ORDINAL}|{_SIDE}|{_FALLING}|{_RISING}|row|column|diagonal|across|along|vertical|down|up|middle|last"
    "|end|from|corner".split("|")
)

# In order, each rewrites one way of speaking into the few that `describe` reads.
_REWRITES = (
    # Words that add nothing, and a "right" that is no side.
    (rf"\b(the|hand|most|very|far(?= ({_SIDE}))) ", ""),
    (r"\b(all|thats) right\b", ""),
    (r"(?<!top )(?<!bottom )\bright (?=(down|across|along|through|up|at) (top|bottom|middle))", ""),
    (rf"\b({_SIDE}|{_ORDINAL}|middle|last) one\b(?! (on|in)\b(?! from))", r"\1"),
    (rf"\b({_SIDE}) (two|three|four) (cards|are)\b", r"\1"),
    (r"\bback slash\b", "backslash"),
    # From one end to the other.
    (rf"\b({_SIDE}|corner) two (?={_SIDE})", r"\1 to "),
    (r"\b(top|bottom) middle (?:\w+ )?to (?!\1)(?:top|bottom) middle\b", "middle column"),
    (r"\bmiddle (left|right) (?:\w+ )?to middle (?!\1)(?:left|right)\b", "middle row"),
    (r"\b(left|right) (top|bottom) to (left|right) (top|bottom)\b", r"\2 \1 to \4 \3"),
    (r"\b(top (down )?to bottom|bottom (up )?to top)\b(?! (left|right))", "vertical"),
    (r"(?<!top )(?<!bottom )\b(left|right) (?:across )?to (?!\1)(left|right)\b", r"across \2ward"),
    # One line told by its place next to another.
    (r"\b(penultimate|next to last)\b", "second last"),
    (r"\blast (row |column )?but one\b", r"second last \1"),
    (r"\babove middle\b", "top middle"),
    (r"\b(below|under) middle\b", "bottom middle"),
    (rf"\b(?:above|below|under|beneath|next to|beside) ({_SIDE})\b", r"second from \1"),
    (rf"\bone (?:row |column )?(?:up|down|in|over) from ({_SIDE})\b", r"second from \1"),
    (rf"\b({_ORDINAL}) (row )?up\b(?! (left|right))", r"\1 \2from bottom"),
    (rf"\b({_ORDINAL}) (row )?down\b(?! (left|right))", r"\1 \2from top"),
    # "#" tells the number in "row two" from the rank.
    (rf"\b(row|column) (?:number )?({_CARDINAL})\b(?! (?:{_SIDE}))", r"\1 #\2"),
)


@dataclass(frozen=True)
class Description:
    """What was said about a line. It may be too little, or too much, to pick one."""

    runs: frozenset[Run] = frozenset()  # ROW or COLUMN, as named
    edges: tuple[str, ...] = ()
    counts: tuple[int, ...] = ()
    middle: bool = False
    last: bool = False
    diagonal: bool = False
    slopes: frozenset[Run] = frozenset()
    counted_from: bool = False  # "from the right": the edge is where a count starts
    several: bool = False
    heading: Run | None = None  # from "across" or "down"

    def mended(self, later: "Description", size: int) -> "Description":
        """A correction stands alone if it can; otherwise it keeps what it does not change."""
        recounted = later.counted_from and self.counts and len(later.edges) == 1 and not later.counts
        if self.diagonal and len(later.edges) == 2:
            later = replace(later, diagonal=not later.runs)
        if self == Description() or (not recounted and _is_clear(later, size)):
            return later
        placed = later.counts or later.middle or later.last or (later.edges and not recounted)
        runs = later.runs or frozenset(filter(None, [later.heading])) or self.runs
        keep_edges = not placed or (self.counts and later.counts)
        return Description(
            runs=frozenset() if later.diagonal else runs,
            edges=later.edges or (self.edges if keep_edges else ()),
            counts=later.counts if placed else self.counts,
            middle=later.middle if placed else self.middle,
            last=later.last if placed else self.last,
            diagonal=later.diagonal or (self.diagonal and not later.runs),
            slopes=later.slopes,
            counted_from=later.counted_from or self.counted_from,
            several=later.several,
            heading=later.heading or self.heading,
        )


def describe(said: str) -> tuple[Description, list[str]]:
    """What these usual words say about a line, and the words that are left over."""
    for pattern, plain in _REWRITES:
        said = " ".join(re.sub(pattern, plain, said).split())
    words = _without_false_counts(said.split())
    counted = (word.lstrip("#") for word in words if re.fullmatch(f"#.+|{_ORDINAL}", word))
    counts = [_SOUND_LIKE_COUNTS.get(word) or value_of(word) or 0 for word in counted]
    edges = [word for word in words if word in _EDGES]
    headings = {Run.ROW for word in words if word in ("across", "along")}
    headings |= {Run.COLUMN for word in words if word in ("down", "up", "vertical")}
    slopes = _slopes(words, edges)
    description = Description(
        runs=frozenset(run for run in (Run.ROW, Run.COLUMN) if run.value in words),
        edges=tuple(edges if len(edges) == 4 else dict.fromkeys(edges)),
        counts=tuple(dict.fromkeys(counts)),
        middle="middle" in words,
        last="last" in words or ("end" in words and bool(counts) and not edges),
        diagonal="diagonal" in words or bool(re.search(r"slash|antidiagonal|corner to corner", said)),
        slopes=slopes,
        counted_from="from" in words,
        several=bool(_TWO_LINES.search(said)),
        heading=headings.pop() if len(headings) == 1 else None,
    )
    return description, [
        word for word in words if word not in _LINE_WORDS and not re.match(r"#|\w+ward$", word)
    ]


def line_meant(said: Description, size: int) -> GridLine:
    if said.several:
        raise Ambiguous(_SEVERAL)
    if len(said.edges) == 4:
        return _between_corners(said, size)
    if said.diagonal:
        return _diagonal(said, size)
    if said == Description(counted_from=said.counted_from):
        raise Ambiguous("Which line: a row, a column or a diagonal?")
    if (
        len(said.runs) > 1
        or len(said.counts) > 1
        or any(_OPPOSITE[edge] in said.edges for edge in said.edges)
    ):
        raise Ambiguous(_SEVERAL)
    run = _run(said)
    edge = next((edge for edge in said.edges if _EDGES[edge] is run), None)
    steps = _steps(said, run, edge, size)
    from_far_side = edge in ("bottom", "right") or (said.last and not edge)
    return GridLine(size, run, size - 1 - steps if from_far_side else steps)


def _is_clear(said: Description, size: int) -> bool:
    try:
        line_meant(said, size)
    except Ambiguous:
        return False
    except Impossible:
        pass
    return True


def _without_false_counts(words: list[str]) -> list[str]:
    """In "top row, two" the row is already placed, so the number is the rank."""
    placed = any(re.fullmatch(f"{_ORDINAL}|middle|last", word) for word in words) or any(
        word in _EDGES and after in ("row", "column") for word, after in pairwise(words)
    )
    return [word.lstrip("#") for word in words] if placed else words


def _slopes(words: list[str], edges: list[str]) -> frozenset[Run]:
    slopes = {Run.FALLING for word in words if re.fullmatch(_FALLING, word)}
    slopes |= {Run.RISING for word in words if re.fullmatch(_RISING, word)}
    going = re.search(r"\b(?:(from )|to )?(left|right)(?:ward)?\b", " ".join(words))
    if going and len(edges) < 2 and ("up" in words) != ("down" in words):
        rightward = (going[2] == "right") != bool(going[1])
        slopes.add(Run.FALLING if rightward == ("down" in words) else Run.RISING)
    return frozenset(slopes)


def _between_corners(said: Description, size: int) -> GridLine:
    ends = {_corner(said.edges[:2], size), _corner(said.edges[2:], size)}
    for line in lines_of(size):
        slanting = line.run in (Run.FALLING, Run.RISING)
        if {line.places[0], line.places[-1]} == ends and (slanting or not said.diagonal):
            return line
    raise Ambiguous("Those corners do not pick out one line. Which row, column or diagonal?")


def _corner(edges: tuple[str, ...], size: int) -> int | None:
    if {_EDGES[edge] for edge in edges} != {Run.ROW, Run.COLUMN}:
        return None
    return (size - 1) * (size * ("bottom" in edges) + ("right" in edges))


def _diagonal(said: Description, size: int) -> GridLine:
    slopes = set(said.slopes)
    if (corner := _corner(said.edges[:2], size)) is not None:
        falling = corner in GridLine(size, Run.FALLING).places
        slopes = {Run.FALLING if falling else Run.RISING}
    if Run.COLUMN in said.runs or (said.runs and not slopes and said.edges):
        raise Ambiguous(_SEVERAL)
    if len(slopes) != 1:
        raise Ambiguous("There are two diagonals. From the top left, or from the top right?")
    return GridLine(size, slopes.pop())


def _run(said: Description) -> Run:
    named = next(iter(said.runs), None)
    if len(said.edges) == 1:
        run = _EDGES[said.edges[0]]
        if named and (said.middle or (said.counts and not said.counted_from)):
            return named
        # People call any line a row, but nobody calls a row a column.
        if named is Run.COLUMN and run is Run.ROW:
            raise Ambiguous("Columns run from top to bottom. Which column, or did you mean a row?")
        return (said.heading or run) if said.middle else run
    if said.heading is Run.COLUMN and not said.edges:
        return Run.COLUMN
    if run_named := named or said.heading:
        return run_named
    if said.edges:
        raise Ambiguous("Three lines meet at that corner. The row, the column or the diagonal?")
    raise Ambiguous("That could be a row or a column. Which?")


def _steps(said: Description, run: Run, edge: str | None, size: int) -> int:
    """How far the line lies from the edge that it is counted from."""
    grid = f"a {number_word(size)} by {number_word(size)} grid"
    if said.counts:
        if not 1 <= said.counts[0] <= size:
            raise Impossible(f"There is no {run.value} {said.counts[0]} in {grid}. Which line?")
        # In "the third row, the bottom one", the edge only confirms the count.
        confirms = said.counts[0] == size and edge in ("bottom", "right") and not said.counted_from
        return 0 if confirms else said.counts[0] - 1
    if said.middle:
        if size == 2:
            raise Impossible(f"There is no middle {run.value} in {grid}. Which line?")
        if size == 3 and edge:
            raise Ambiguous(f"That could be the middle {run.value} or the {edge} one. Which?")
        if size == 4 and not edge:
            raise Ambiguous(f"There are two middle {run.value}s in {grid}. The second or the third?")
        return 1
    if not edge and not said.last:
        raise Ambiguous(f"There are {number_word(size)} {run.value}s. Which one?")
    return 0
