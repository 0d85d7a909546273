"""Turning what a player says, in breaths long or short, into the entries of a sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from keeper.language.judge.entries import likely_role, tidy
from keeper.language.judge.grammar import FIRM_CORRECTIONS, NAMING, TELLING, Role, Token
from keeper.language.judge.lexicon import Lexicon
from keeper.language.judge.segments import Segment, split_segments
from keeper.language.judge.tagging import tag

_PERSONAL = re.compile(r"\b(i|im|me|my|you|we|he|she|that|this|what|let|it)\b")
_REQUEST = re.compile(r"(can|could|would|will|shall|do|does) (you|we|anyone|anybody|someone|somebody)\b")
_DESCRIBES = re.compile(r"\b(it|there) (was|is) \w+( \w+){0,2}$")
_LOOSE_ENDS = re.compile(r"^(?:[\s,.;:!?…]|and\b|then\b)+|(?:[\s,;:]|\band|\bthen)+$", re.IGNORECASE)


@dataclass
class _Draft:
    """An entry in the making."""

    start: int
    segments: list[Segment] = field(default_factory=list)

    def keys(self, slot: str) -> set[str]:
        return {key for segment in self.segments if (key := getattr(segment, slot)) and not segment.aside}

    @property
    def since_correction(self) -> "_Draft":
        last = max((at for at, segment in enumerate(self.segments) if segment.marker), default=0)
        return _Draft(self.segments[last].start, self.segments[last:])

    @property
    def placed(self) -> bool:
        """Whether it says where, if only as "a basket with a key in it"."""
        return bool(self.keys("place")) or (
            len(self.keys("object")) > 1 and any(segment.points_back for segment in self.segments)
        )

    @property
    def whole(self) -> bool:
        return all(self.keys(slot) for slot in ("detail", "object", "place"))


def gather(entries: Sequence[str], utterance: str, lexicon: Lexicon, longest: int) -> list[str]:
    """The last entry is read again with the utterance after it, and the two are cut into entries."""
    said = " ".join(utterance.split())
    tokens = tag(said, lexicon)
    if entries and _only_withdraws(tokens):
        return list(entries[:-1])
    last = entries[-1].rstrip(" .,;…") if entries and len(entries[-1]) + len(said) < longest - 2 else ""
    hangs = _hangs(tag(last, lexicon), lexicon)
    if _is_chatter(tokens, awaited=hangs) or (not last and not _has_words(tokens)):
        return list(entries)
    if not last:
        return [*entries, *_texts(said, _drafts(said, lexicon, settled=0))]
    joined = f"{last}{' ' if hangs else ', '}{said}"
    drafts = _drafts(joined, lexicon, settled=len(joined) - len(said))
    if drafts[1:] and _cut(joined, 0, drafts[1].start) == _cut(last, 0, len(last)):
        return [*entries, *_texts(joined, drafts[1:])]
    return [*entries[:-1], *_texts(joined, drafts)]


def _has_words(tokens: Sequence[Token]) -> bool:
    return any(token.role in (*TELLING, Role.RELATION) for token in tokens)


def _only_withdraws(tokens: Sequence[Token]) -> bool:
    return not _has_words(tokens) and any(
        token.role is Role.WITHDRAWAL and token.key != "never mind" for token in tokens
    )


def _hangs(tokens: Sequence[Token], lexicon: Lexicon) -> bool:
    """Whether an entry stops in the middle of a phrase."""
    roles = [token.role for token in tidy(tokens, lexicon) if token.role is not Role.PAUSE]
    return bool(roles) and roles[-1] in (Role.ARTICLE, Role.RELATION)


def _is_chatter(tokens: Sequence[Token], awaited: bool) -> bool:
    roles = [token.role for token in tokens if token.role not in (Role.PAUSE, Role.FILLER)]
    words = " ".join(token.text for token in tokens if token.role is not Role.PAUSE)
    if any(role in NAMING for role in roles):
        return bool(_REQUEST.match(words)) and not {Role.DETAIL, Role.EITHER, Role.RELATION} & set(roles)
    if Role.UNKNOWN not in roles:
        corrects = any(token.key in FIRM_CORRECTIONS for token in tokens)
        return not (corrects or Role.RELATION in roles or roles == [Role.OR])
    names_a_place = Role.RELATION in roles and bool(re.search(r"\b(the|a|an)\b", words))
    could_answer = names_a_place or _DESCRIBES.search(words) or (awaited and len(roles) <= 2)
    return bool(_PERSONAL.search(words)) and not could_answer


def _drafts(text: str, lexicon: Lexicon, settled: int) -> list[_Draft]:
    """Text before `settled` is one entry already."""
    tokens = tidy(tag(text, lexicon), lexicon)
    tokens = [token._replace(role=likely_role(tokens, at)) for at, token in enumerate(tokens)]
    drafts = [_Draft(0)]
    segments = split_segments(tokens, lexicon)
    for at, segment in enumerate(segments):
        draft, ahead = drafts[-1], segments[at + 1 : at + 3]
        if _is_an_answer_after_all(draft, segment, ahead, lexicon):
            segment.aside = segment.bound = ahead[0].aside = False
        # A written line has verbs and owners, and runs on unbroken until it has said where.
        runs_on = (
            lexicon.has_sentences and draft.start >= settled and not (draft.placed or segment.after_pause)
        )
        if (
            draft.segments
            and segment.start >= settled
            and not (runs_on or _continues(draft, segment, ahead, lexicon))
        ):
            last = draft.segments[-1]
            if last.start < settled and _was_its_detail(draft, segment):
                drafts.append(_Draft(last.start, [draft.segments.pop()]))
            else:
                drafts.append(_Draft(_opening(text, last.end, segment.start, settled)))
        drafts[-1].segments.append(segment)
    return drafts


def _is_an_answer_after_all(
    draft: _Draft, segment: Segment, ahead: Sequence[Segment], lexicon: Lexicon
) -> bool:
    """ "I had a paper crown on the bench" is a story only while another entry awaits its place."""
    is_described = segment.detail or segment.object in lexicon.undescribed
    has_every_part = bool(is_described and segment.object and ahead and ahead[0].place)
    return segment.aside and has_every_part and (draft.placed or not draft.keys("object"))


def _opening(text: str, previous_end: int, start: int, settled: int) -> int:
    """Fillers between two entries go with the first, up to the pause."""
    if previous_end <= settled <= start:
        return settled
    pause = re.search(r"[,.;!?]", text[previous_end:start])
    return previous_end + (pause.end() if pause else 0)


def _continues(draft: _Draft, segment: Segment, ahead: Sequence[Segment], lexicon: Lexicon) -> bool:
    if segment.marker:
        return not _is_a_new_thought(draft, segment, ahead)
    if segment.aside or segment.bound or draft.segments[-1].hangs:
        return True
    recent = draft.since_correction
    if segment.object:
        return _takes_object(draft, segment, ahead, lexicon)
    if segment.place:
        if draft.keys("object") and _leads_its_own_object(segment, ahead):
            return False
        in_passing = segment.place in lexicon.scenery and segment.place not in lexicon.only_places
        return (
            in_passing
            or not recent.keys("place")
            or segment.place in draft.keys("place")
            or _is_a_second_place(segment, ahead)
        )
    is_whole = draft.whole or (draft.placed and bool(draft.keys("object") & lexicon.undescribed))
    return not (segment.detail and is_whole and segment.opens)


def _leads_its_own_object(segment: Segment, ahead: Sequence[Segment]) -> bool:
    """ "... on the stairs a striped scarf", after a pause and with no other place for the scarf."""
    follows_at_once = bool(ahead) and bool(ahead[0].object) and ahead[0].opens and not ahead[0].after_pause
    return segment.after_pause and follows_at_once and not any(each.place for each in ahead[1:])


def _is_a_second_place(segment: Segment, ahead: Sequence[Segment]) -> bool:
    """ "On the floor under the table", said without a pause and with no object of its own."""
    return not segment.after_pause and not (ahead and ahead[0].object)


def _takes_object(draft: _Draft, segment: Segment, ahead: Sequence[Segment], lexicon: Lexicon) -> bool:
    objects, recent = draft.keys("object"), draft.since_correction
    if not objects:
        # In "we had a scarf ... on the stairs", what began as a story was the answer.
        return not (draft.placed and any(each.object for each in draft.segments))
    if any(lexicon.alike(Role.THING, segment.object, key) for key in objects):
        says_where_again = draft.keys("place") and ahead and ahead[0].place
        return not says_where_again or (recent.segments[0].marker is not None and not recent.keys("place"))
    if recent.segments[0].marker and not recent.keys("object") and not recent.keys("place"):
        return not (segment.detail and recent.keys("detail"))
    if draft.placed:
        return segment.object in draft.keys("place") and not segment.detail
    points_back = draft.segments[-1].points_back or (
        bool(ahead) and ahead[0].points_back and not draft.keys("detail")
    )
    has_own_place = bool(ahead) and bool(ahead[0].place)
    is_the_place = segment.object in lexicon.only_places and not segment.detail
    return not has_own_place and (points_back or is_the_place)


def _is_a_new_thought(draft: _Draft, segment: Segment, ahead: Sequence[Segment]) -> bool:
    """ "Oh wait, a bucket by the door" adds an entry. Only "I mean" can replace every part."""
    assert segment.marker
    if segment.marker.role is Role.WITHDRAWAL or segment.marker.key in FIRM_CORRECTIONS - {
        "no",
        "nope",
        "nah",
    }:
        return False
    new = _Draft(0, [segment, *ahead[:1]])
    shares = any(new.keys(slot) & draft.keys(slot) for slot in ("detail", "object", "place"))
    return (
        bool(draft.keys("object") and new.keys("object") and new.keys("place") and new.keys("detail"))
        and not shares
    )


def _was_its_detail(draft: _Draft, segment: Segment) -> bool:
    """ "Dented ... bucket": the detail was first given to the entry before."""
    last = draft.segments[-1]
    lone = not last.object and not last.place and last.opens and last.after_pause and not last.marker
    return len(draft.segments) > 1 and lone and segment.bare and not last.points_back


def _texts(text: str, drafts: Sequence[_Draft]) -> list[str]:
    ends = [draft.start for draft in drafts[1:]] + [len(text)]
    texts = []
    for draft, end in zip(drafts, ends, strict=True):
        # A correction that is whole in itself replaces what came before it.
        restated = (
            draft.segments and draft.since_correction.segments[0].marker and draft.since_correction.whole
        )
        texts.append(
            _cut(text, draft.since_correction.segments[0].said_from if restated else draft.start, end)
        )
    return [each for each in texts if each]


def _cut(text: str, start: int, end: int) -> str:
    return _LOOSE_ENDS.sub("", text[start:end])
