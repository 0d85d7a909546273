"""Reading a whole entry: its asides, self-corrections, denials and alternatives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from keeper.language.judge.clauses import Reading, read_clause
from keeper.language.judge.denials import find_choices, split_denials, without_denied
from keeper.language.judge.grammar import CONTENT, FIRM_CORRECTIONS, NAMING, Role, Token
from keeper.language.judge.lexicon import Lexicon

_MOST_READINGS = 48
_MOST_DOUBTS = 4
_RESTARTS = (Role.CORRECTION, Role.WITHDRAWAL)
_SAID_AFTERWARDS = ("i mean", "i meant", "rather", "sorry", "i should say", "actually")
_ENDS_AN_ASIDE = (Role.PAUSE, Role.OR, *_RESTARTS)


def read_entry(tokens: Sequence[Token], lexicon: Lexicon) -> list[Reading]:
    """Every sensible way to understand the entry, the likeliest first. There is at least one."""
    readings = (
        reading
        for told in _without_asides(tidy(tokens, lexicon))
        for settled in _settle_doubts(told)
        for reading in _read_corrected(settled, lexicon)
    )
    return list(islice(readings, _MOST_READINGS)) or [Reading()]


def stated_in(tokens: Sequence[Token], reading: Reading) -> list[Token]:
    """The entry without what it denies, or what this reading takes to have been corrected."""
    content = [token.start for token in tokens if token.role in (*CONTENT, Role.UNKNOWN)]
    restarts = [
        token.start
        for token in tokens
        if token.role in _RESTARTS and content and content[0] < token.start < content[-1]
    ]
    parts = (
        *reading.details,
        reading.object,
        reading.relation,
        reading.place,
        *reading.modifiers,
        *reading.others,
    )
    standing = {part.start for part in parts if part}

    def is_corrected(token: Token) -> bool:
        return (
            token.role in CONTENT and token.start < max(restarts, default=0) and token.start not in standing
        )

    stated = [token for token in split_denials(tokens)[0] if not is_corrected(token)]
    is_aside = [token.role in _RESTARTS for token in stated]
    near = [any(is_aside[max(at - 1, 0) : at + 2]) for at in range(len(stated))]
    return [
        token
        for token, by in zip(stated, near, strict=True)
        if not (by and token.role in (*_RESTARTS, Role.PAUSE))
    ]


def tidy(tokens: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    """Drop fillers, stumbles, and "the edge of" before a place."""
    kept: list[Token] = []
    for token in tokens:
        last = kept[-1] if kept else None
        stumbles = last and last.key in ("a", "an", "the") and token.role in (Role.PAUSE, Role.MAYBE)
        if token.role is Role.FILLER or stumbles or (last and last[:2] == token[:2]):
            continue
        if last and last.role is Role.ARTICLE and token.role is Role.ARTICLE:
            kept.pop()
        if token.key == "of" and _ends_in_a_part(kept, lexicon):
            del kept[-2:]
        else:
            kept.append(token)
    return kept


def _ends_in_a_part(tokens: Sequence[Token], lexicon: Lexicon) -> bool:
    roles = [token.role for token in tokens[-3:-1]]
    return roles == [Role.RELATION, Role.ARTICLE] and tokens[-1].key in lexicon.parts


def _without_asides(tokens: list[Token]) -> Iterator[list[Token]]:
    """An aside may run to the next pause, stop at a relation, or be no aside at all."""
    if not any(token.role is Role.ASIDE for token in tokens):
        yield tokens
        return
    for ends in (_ENDS_AN_ASIDE, (*_ENDS_AN_ASIDE, Role.RELATION)):
        kept, aside = [], False
        for token in tokens:
            aside = token.role is Role.ASIDE or (aside and token.role not in ends and token.key != "but")
            if not aside:
                kept.append(token)
        yield kept
    yield [token._replace(role=Role.ARTICLE) if token.role is Role.ASIDE else token for token in tokens]


def _settle_doubts(tokens: list[Token]) -> Iterator[list[Token]]:
    """Try words like "glass" both as a detail and as a thing."""
    doubts = [
        at for at, token in enumerate(tokens) if token.role is Role.EITHER and not _is_a_place(tokens, at)
    ]
    likeliest = [token._replace(role=likely_role(tokens, at)) for at, token in enumerate(tokens)]
    for flips in product((False, True), repeat=min(len(doubts), _MOST_DOUBTS)):
        settled = list(likeliest)
        for at, flip in zip(doubts, flips, strict=False):
            if flip:
                other = Role.THING if settled[at].role is Role.DETAIL else Role.DETAIL
                settled[at] = settled[at]._replace(role=other)
        yield settled


def _is_a_place(tokens: Sequence[Token], at: int) -> bool:
    """ "Beside some paper" cannot be a detail of the object, though "done in paper" is."""
    before = [token for token in tokens[max(at - 2, 0) : at] if token.role is not Role.ARTICLE]
    ends_its_phrase = at + 1 == len(tokens) or tokens[at + 1].role not in NAMING
    return bool(before) and before[-1].role is Role.RELATION and before[-1].key != "in" and ends_its_phrase


def likely_role(tokens: Sequence[Token], at: int) -> Role:
    if tokens[at].role is not Role.EITHER:
        return tokens[at].role
    earlier, previous, following = (
        tokens[near].role if 0 <= near < len(tokens) else None for near in (at - 2, at - 1, at + 1)
    )
    if previous is Role.RELATION or (earlier, previous) == (Role.RELATION, Role.ARTICLE):
        return Role.DETAIL if following is Role.THING else Role.THING
    if following in NAMING:
        return Role.DETAIL
    if previous in (Role.DETAIL, Role.EITHER):
        return Role.THING
    describes = previous is Role.BE or {Role.WITH, Role.OF} & {earlier, previous}
    return Role.THING if following is Role.RELATION and not describes else Role.DETAIL


def _read_corrected(tokens: list[Token], lexicon: Lexicon) -> list[Reading]:
    """Each correction replaces the parts that it names, and the rest stand."""
    readings = [Reading()]
    for marker, stretch in _stretches(tokens):
        stretch, denials = split_denials(stretch)
        stretch, choices = find_choices(stretch, lexicon)
        if marker:
            stretch = _as_correction(marker, stretch)
        if marker and marker.role is Role.WITHDRAWAL and not stretch:
            readings = [replace(reading, denied=True) for reading in readings]
        said = [replace(reading, choices=choices) for reading in read_clause(stretch, lexicon)]
        merged = (both for old in readings for new in said for both in _corrected(old, new, lexicon))
        readings = [without_denied(each, denials, lexicon) for each in islice(merged, _MOST_READINGS)]
    return readings


def _stretches(tokens: list[Token]) -> list[tuple[Token | None, list[Token]]]:
    """The runs between corrections, each with the marker that opens it."""
    stretches: list[tuple[Token | None, list[Token]]] = [(None, [])]
    for token in tokens:
        marker, stretch = stretches[-1]
        if token.role not in _RESTARTS:
            stretch.append(token)
        elif marker and not any(each.role is not Role.PAUSE for each in stretch):
            if token.role is Role.WITHDRAWAL or (
                marker.role is not Role.WITHDRAWAL and token.key in FIRM_CORRECTIONS
            ):
                stretches[-1] = (token, [])
        else:
            if token.key in _SAID_AFTERWARDS and (cut := _start_of_afterthought(stretch)):
                stretches[-1:] = [(marker, stretch[:cut]), (token, stretch[cut:])]
            stretches.append((token, []))
    return stretches


def _start_of_afterthought(stretch: list[Token]) -> int | None:
    """Where the new word starts in "a glass house, horse I mean"."""
    content = [at for at, token in enumerate(stretch) if token.role in CONTENT]
    if len(content) < 2:
        return None
    pauses = [at for at, token in enumerate(stretch[: content[-1]]) if token.role is Role.PAUSE]
    if pauses and pauses[-1] > content[0]:
        return pauses[-1]
    return content[-1] if stretch[content[-1]].role is stretch[content[-2]].role is Role.DETAIL else None


def _as_correction(marker: Token, stretch: list[Token]) -> list[Token]:
    """After "no", one strange word is a correction. After "sorry", it is probably an apology."""
    if any(token.role in NAMING for token in stretch):
        return stretch
    unknown = [token for token in stretch if token.role is Role.UNKNOWN]
    if len(unknown) == 1 and (marker.key in FIRM_CORRECTIONS or marker.role is Role.WITHDRAWAL):
        return [token._replace(role=Role.THING) if token in unknown else token for token in stretch]
    has_place = any(token.role is Role.RELATION for token in stretch)
    return stretch if has_place and len(unknown) <= 1 else []


def _corrected(old: Reading, new: Reading, lexicon: Lexicon) -> Iterator[Reading]:
    if new.object and new.object.role is Role.UNKNOWN and old.object and (new.details or new.place):
        new = replace(new, object=None)
    if new.object and not new.place and (old.object or old.relation):
        # A lone noun may correct the object or the place.
        as_place = replace(new, object=None, place=new.object, details=())
        if old.place and lexicon.alike(Role.THING, old.place.key, new.object.key):
            yield _overlaid(old, as_place)
            return
        yield _overlaid(old, new)
        if (old.relation or new.relation) and not (old.object and old.object.key == new.object.key):
            yield _overlaid(old, as_place)
    else:
        yield _overlaid(old, new)


def _overlaid(old: Reading, new: Reading) -> Reading:
    restated = {
        role
        for role, said in (
            (Role.DETAIL, new.details),
            (Role.THING, new.object or new.place),
            (Role.RELATION, new.relation),
        )
        if said
    }
    whole = bool(new.object and new.place)
    return Reading(
        details=new.details or old.details,
        object=new.object or old.object,
        relation=new.relation or old.relation,
        place=new.place or old.place,
        modifiers=new.modifiers + (() if whole else old.modifiers),
        others=new.others + (() if whole else old.others),
        rivals=new.rivals + (() if whole else old.rivals),
        choices=new.choices | (old.choices - restated),
        denied=old.denied and not restated,
    )
