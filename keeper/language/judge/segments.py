"""Cutting speech into the smallest segments at which one entry could end and another begin."""

from collections.abc import Sequence
from dataclasses import dataclass

from keeper.language.judge.clauses import Mention, find_mentions
from keeper.language.judge.grammar import Role, Token
from keeper.language.judge.lexicon import Lexicon

_BINDS = (Role.OR, Role.NOT, Role.OF, Role.WITH, Role.HOLDS)
_MARKERS = (Role.CORRECTION, Role.WITHDRAWAL)


@dataclass
class Segment:
    """A noun phrase, a relation with its place, or a lone detail, with the small words before it."""

    start: int
    said_from: int  # where it starts without those small words
    end: int
    detail: str = ""
    object: str = ""
    place: str = ""
    marker: Token | None = None  # the correction that leads into it
    bound: bool = False  # tied to what came before by "with", "of", "or" or "not"
    aside: bool = False
    opens: bool = False  # nothing such as "it was" refers back
    after_pause: bool = False
    bare: bool = False  # a noun without article or detail
    hangs: bool = False  # a relation that still awaits its place
    points_back: bool = False  # "in it"


def split_segments(tokens: Sequence[Token], lexicon: Lexicon) -> list[Segment]:
    mentions = {mention.first: mention for mention in find_mentions(tokens)}
    segments: list[Segment] = []
    lead: list[Token] = []
    aside, at = False, 0
    while at < len(tokens):
        token = tokens[at]
        aside = token.role is Role.ASIDE or (aside and token.role is not Role.PAUSE)
        if at not in mentions and token.role not in (Role.RELATION, Role.DETAIL, Role.UNKNOWN):
            lead.append(token)
            at += 1
            continue
        segment = _led_by(lead, token)
        segment.aside = aside
        last = _fill(segment, tokens, at, mentions)
        segment.end = tokens[last].end
        is_part_of_the_place = segments and segments[-1].place and [each.key for each in lead] == ["of"]
        if (
            segments
            and (segments[-1].hangs or is_part_of_the_place)
            and segment.object
            and not segment.marker
        ):
            segment.place, segment.object, segment.detail = segment.object, "", ""
        if segment.hangs and segments and segments[-1].detail in lexicon.features:
            segment.hangs = False  # "with spots on"
        segments.append(segment)
        lead, at = [], last + 1
    return segments


def _led_by(lead: Sequence[Token], first: Token) -> Segment:
    markers = [token for token in lead if token.role in _MARKERS]
    pauses = [at for at, token in enumerate(lead) if token.role in (Role.PAUSE, Role.AND)]
    near = lead[pauses[-1] + 1 :] if pauses else lead
    has_subject = bool(pauses) and any(token.key == "there" for token in near)
    is_placed_by = bool(pauses) and [token.key for token in near] == ["has"]  # "someone has left a ..."
    is_tied = any(token.role in _BINDS for token in near) and not is_placed_by
    return Segment(
        start=next((token.start for token in lead if token.role is not Role.PAUSE), first.start),
        said_from=near[-1].start if near and near[-1].role is Role.ARTICLE else first.start,
        end=first.end,
        marker=max(
            markers, key=lambda token: (token.role is Role.WITHDRAWAL, "mean" in token.key), default=None
        ),
        bound=any(token.role is Role.OR for token in lead) or is_tied,
        opens=has_subject or all(token.role is Role.ARTICLE for token in near),
        after_pause=bool(pauses),
    )


def _fill(segment: Segment, tokens: Sequence[Token], at: int, mentions: dict[int, Mention]) -> int:
    """Record what the segment names, and return the index of its last token."""
    if tokens[at].role is Role.RELATION:
        if place := mentions.get(at + 1):
            segment.place = place.head.key
            return place.last
        following = [token.role for token in tokens[at + 1 : at + 2]]
        segment.points_back = following in ([Role.PRONOUN], [Role.BE], [])
        segment.hangs = following in ([Role.ARTICLE], [Role.PAUSE], [])
        return at + 1 if following == [Role.PRONOUN] else at
    if mention := mentions.get(at):
        details = [token for token in tokens[at : mention.last + 1] if token.role is Role.DETAIL]
        segment.detail = details[0].key if details else ""
        segment.object = mention.head.key
        segment.bare = mention.first == mention.last
        return mention.last
    if tokens[at].role is Role.DETAIL:
        segment.detail = tokens[at].key
    elif [token.role for token in tokens[at + 1 : at + 3]] == [Role.UNKNOWN, Role.RELATION]:
        segment.detail, segment.object = (
            tokens[at].key,
            tokens[at + 1].key,
        )  # both misspelt, or both new to keeper
        return at + 1
    return at
