"""Comparing an answer with a line of many words, such as "Dad's three keys on the back seat of the car"."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product
from typing import NamedTuple

from keeper.games.recall import SceneLine
from keeper.language.judge.clauses import Reading
from keeper.language.judge.deck_words import DeckLexicon
from keeper.language.judge.entries import stated_in
from keeper.language.judge.grammar import NAMING, Role, Token
from keeper.language.judge.lexicon import Fit
from keeper.language.judge.spelling import Speller
from keeper.language.judge.tagging import tag
from keeper.language.judge.wanted import Need, Want, spans
from keeper.language.judge.words import is_numeral
from keeper.language.text import singular

_CONTENT = (*NAMING, Role.UNKNOWN)
_IN_A_PHRASE = (*_CONTENT, Role.OF, Role.FILLER)
_SIDE = re.compile(r"\b(?:(?:to|on|at) (?:the|its) (left|right)|(left|right)(?: hand)?(?: side)? of)\b")
_OPPOSITE_PARTS = ({"top", "bottom"}, {"front", "back"})
_PRONOUNS = {"his": "her", "her": "his"}
_CHOICE = "it offers a choice, and each part needs one answer"
_WORD_FOR_WORD = 10
_MOST_TRIES = 6
_MOST_EXTRA_THINGS = 2


class Outcome(NamedTuple):
    fit: Fit
    nearness: int
    reason: str


@dataclass
class _Cover:
    """Which of the wanted words were said, and by which tokens."""

    wants: Sequence[Want]
    fits: dict[int, Fit] = field(default_factory=dict)
    used: dict[int, int] = field(default_factory=dict)  # a token, and a wanted word that it stands for
    doubts: list[str] = field(default_factory=list)
    has_spare_words: bool = False  # in a name that was used only in part

    def missing(self, *needs: Need) -> list[Want]:
        return [want for at, want in enumerate(self.wants) if want.need in needs and at not in self.fits]

    def found(self, need: Need) -> list[int]:
        """The tokens that gave such a word."""
        return [token for token, at in self.used.items() if self.wants[at].need is need]


class PhraseMatcher:
    def __init__(
        self, line: SceneLine, lexicon: DeckLexicon, speller: Speller, on_the_card: Collection[str]
    ) -> None:
        self._line, self._wanted, self._lexicon, self._speller = line, lexicon.wanted[line], lexicon, speller
        whole, where = (tag(text, lexicon, speller) for text in (str(line), line.where))
        self._as_written = _gist(whole)
        # With its verb it may be another: "leaning on" is "against" too.
        self._relations = [
            *[token for token in where if token.role is Role.RELATION][:1],
            *(
                token
                for token in whole
                if token.role is Role.RELATION and token.text.endswith(f" {line.relation}")
            ),
        ] or where[:1]
        # A word of another line never stands in for one of this.
        own = {key for wants in (self._wanted.thing, self._wanted.place) for key, _ in spans(wants)}
        self._others = set(on_the_card) - own

    def compare(self, tokens: Sequence[Token], readings: Sequence[Reading]) -> Outcome:
        """The `readings` say what the entry has corrected, taken back or left open."""
        if _gist(tokens) == self._as_written:
            return Outcome(Fit.SAME, _WORD_FOR_WORD, f"{self._line.what} {self._line.where}")
        if self._wanted.has_a_denial:
            return self._best(tokens)
        outcomes = []
        for stated, reading in {tuple(stated_in(tokens, each)): each for each in reversed(readings)}.items():
            fault = "it takes back what it says" * reading.denied or _CHOICE * bool(reading.choices)
            outcome = self._best(stated)
            outcomes.append(
                outcome._replace(fit=Fit.NONE, reason=fault) if fault and outcome.nearness else outcome
            )
        return max(outcomes)

    def _best(self, tokens: Sequence[Token]) -> Outcome:
        everywhere = range(len(tokens))
        things, places = (
            [at for at in everywhere if self._cover(wants, tokens, [at]).found(Need.NAME)]
            for wants in (self._wanted.thing, self._wanted.place)
        )
        tries = (
            self._compare(tokens, thing, place)
            for thing, place in product(things[::-1], list[int | None](places) or [None])
            if thing != place or len(places) == len(things) == 1
        )
        missed = (
            Outcome(Fit.NONE, 2, f"right place, but it was {self._line.what}")
            if places
            else Outcome(Fit.NONE, 0, "")
        )
        return max(islice(tries, _MOST_TRIES), default=missed)

    def _compare(self, tokens: Sequence[Token], thing_at: int, place_at: int | None) -> Outcome:
        line, name = self._line, self._line.object
        around_place = _phrase(tokens, place_at, thing_at) if place_at not in (None, thing_at) else range(0)
        around_thing = _phrase(tokens, thing_at, place_at)
        if around_place and set(around_place) & set(around_thing):  # nothing parts them: "ginger cat settee"
            around_thing = (
                [at for at in around_thing if at <= thing_at] if thing_at < around_place[-1] else around_thing
            )
            around_place = [at for at in around_place if at not in around_thing or at == place_at]
        place = self._cover(
            self._wanted.place, tokens, _with_what_follows(tokens, around_place, around_thing)
        )
        rest = [at for at in range(len(tokens)) if at not in around_place and at not in place.used]
        thing = self._cover(self._wanted.thing, tokens, rest)
        relation, doubt = self._relation_fit(tokens, around_place, around_thing)
        is_described = self._is_described(thing, tokens, around_thing, rest)
        is_placed = (
            bool(place.found(Need.NAME)) and relation and not self._is_changed(place, tokens, around_place)
        )
        nearness = 4 + 2 * is_described + 3 * bool(is_placed)
        if thing.missing(Need.NAME) or not is_described:
            return Outcome(
                Fit.NONE, nearness, f"it was {self._line.what}{f', {line.where}' * (not is_placed)}"
            )
        if not is_placed:
            return Outcome(Fit.NONE, nearness, f"right {name}, but it was {line.where}")
        spare = [
            token
            for at, token in enumerate(tokens)
            if at not in (*thing.used, *place.used) and not token.guessed
        ]
        things = [
            token for token in spare if token.role is Role.THING and token.key not in self._lexicon.scenery
        ]
        if len(things) > _MOST_EXTRA_THINGS or any(token.key in self._others for token in things):
            return Outcome(Fit.NONE, nearness, "it gives more than one answer")
        left_out = [
            want.text
            for cover in (thing, place)
            for want in cover.missing(Need.NAME, Need.DETAIL, Need.EXTRA)
        ]
        doubts = [
            *thing.doubts,
            *place.doubts,
            *[f"it leaves out {' '.join(left_out)}"] * bool(left_out),
            doubt,
        ]
        if reason := " and ".join(filter(None, doubts)):
            return Outcome(Fit.CLOSE, nearness, reason)
        return Outcome(Fit.SAME, nearness, f"{self._line.what} {line.where}")

    def _cover(self, wants: Sequence[Want], tokens: Sequence[Token], among: Sequence[int]) -> _Cover:
        cover = _Cover(wants)
        for least, (key, run) in product((Fit.SAME, Fit.CLOSE), spans(wants)):
            # The table lets "basket" stand for "wicker basket", but here that would hide a missing detail.
            head = wants[run[-1]].key if run[1:] else None
            free = (
                at
                for at in among
                if at not in cover.used and tokens[at].key != head and cover.fits.keys().isdisjoint(run)
            )
            if (at := next((at for at in free if self._fit(key, tokens[at]) >= least), None)) is not None:
                cover.fits |= dict.fromkeys(run, least)
                cover.used[at] = min(run, key=lambda each: wants[each].need.value)
                wording = " ".join(wants[each].text for each in run)
                cover.doubts += [f"{tokens[at].text} is close to {wording}"] * (least is Fit.CLOSE)
        for at in among:
            if " " in tokens[at].text and tokens[at].role in (*_CONTENT, Role.RELATION):
                self._cover_in_pieces(cover, tokens[at], at)
        return cover

    def _cover_in_pieces(self, cover: _Cover, token: Token, at: int) -> None:
        """The table may know as one name what the card has as two words, or has only in part."""
        spare, is_used_whole = [], at in cover.used
        for piece in (Token(Role.UNKNOWN, singular(word), word) for word in token.text.split()):
            open_ = (
                index
                for index, want in enumerate(cover.wants)
                if index not in cover.fits and want.need is not Need.NONE
            )
            least = Fit.SAME if is_used_whole else Fit.CLOSE
            index = next(
                (index for index in open_ if self._fit(cover.wants[index].key, piece) >= least), None
            )
            if index is None:
                spare += [piece.text] * (piece.text != "of")
            else:
                want, fit = cover.wants[index], self._fit(cover.wants[index].key, piece)
                cover.fits[index] = fit
                cover.used[at] = index if want.need is Need.NAME else cover.used.get(at, index)
                cover.doubts += [f"{piece.text} is close to {want.text}"] * (fit is Fit.CLOSE)
        if spare and at in cover.used and token.role is not Role.RELATION:
            name = cover.wants[cover.used[at]].text
            is_another_kind = (
                name in spare[1:] and cover.used[at] - 1 not in cover.fits
            )  # "back door" for "front door"
            cover.has_spare_words |= is_another_kind or not is_used_whole
            cover.doubts += [f"{token.text} is close to {name}"] * (not is_used_whole)

    def _fit(self, wanted: str, said: Token) -> Fit:
        if wanted in (said.key, singular(said.text)) or (
            said.role is Role.NOT and wanted in ("no", "not", "without")
        ):
            return Fit.SAME
        if (wanted, said.key) in (("2", "pair of"), ("2", "couple of")):
            return Fit.SAME
        if said.key in self._others or said.role not in (*_CONTENT, Role.FILLER):
            return Fit.NONE
        listed = max(self._lexicon.fit(role, wanted, said.key) for role in (Role.THING, Role.DETAIL))
        may_be_akin = said.role in _CONTENT and " " not in said.text
        return listed or (Fit.CLOSE if may_be_akin and self._speller.is_akin(wanted, said.key) else Fit.NONE)

    def _is_described(
        self, thing: _Cover, tokens: Sequence[Token], around: Sequence[int], rest: Sequence[int]
    ) -> bool:
        details = [want for want in thing.wants if want.need is Need.DETAIL]
        extras = [tokens[at] for at in rest if at not in thing.used and not tokens[at].guessed]
        is_hedged = any(self._lexicon.rivals(want.key, said.key) for want in details for said in extras)
        is_anothers = _PRONOUNS.get(self._line.article, "") in (tokens[at].key for at in around)
        is_counted = any(is_numeral(want.key) or want.key == "one" for want in thing.wants)
        numbers = [at for at in around if at not in thing.used and is_numeral(tokens[at].key)]
        says_one = any(
            tokens[at].key == "one" and at < min(thing.used) and at not in thing.used for at in around
        )
        if says_one and any(is_numeral(want.key) for want in thing.missing(Need.DETAIL)):
            return False
        is_miscounted = bool(numbers) and (is_counted or self._line.article == "a")
        has_a_detail = not details or details[-1] not in thing.missing(Need.DETAIL)
        loose_details = [at for at in rest if tokens[at].role is Role.DETAIL]
        is_changed = self._is_changed(thing, tokens, [*around, *loose_details])
        return has_a_detail and not (is_hedged or is_anothers or is_miscounted or is_changed)

    def _is_changed(self, cover: _Cover, tokens: Sequence[Token], around: Sequence[int]) -> bool:
        """A word that is left out is one thing, and another word in its place is quite another."""
        if not cover.missing(Need.NAME, Need.DETAIL, Need.EXTRA):
            return False
        if cover.has_spare_words:
            return True
        last = max(cover.used, default=0)
        extras = (at for at in around if at not in cover.used and tokens[at].role in _CONTENT)
        # A strange word after the name is most likely its verb.
        return any(
            at < last or tokens[at].role is not Role.UNKNOWN or tokens[at - 1].role is Role.OF
            for at in extras
        )

    def _relation_fit(
        self, tokens: Sequence[Token], place: Sequence[int], thing: Sequence[int]
    ) -> tuple[Fit, str]:
        wanted, where = self._relations[0], self._line.where
        sides = [
            {left or right for left, right in _SIDE.findall(text)}
            for text in (where, " ".join(t.text for t in tokens))
        ]
        if not place or (all(sides) and sides[0] != sides[1]):
            return Fit.NONE, ""
        said = _relation_before(tokens, place[0])
        if said is None and (turned := _relation_before(tokens, thing[0])):
            is_mutual = self._lexicon.fit(Role.RELATION, "by", turned.key) and self._lexicon.fit(
                Role.RELATION, "by", wanted.key
            )
            return Fit.CLOSE if is_mutual else Fit.NONE, f"it was {where}"
        if (said := said or next(_loose_relations(tokens), None)) is None:
            return Fit.CLOSE, "" if all(sides) else f"it does not say {where}"
        part, place_keys = _part_in(said), [want.key for want in self._wanted.place]
        if {part, _part_in(wanted)} in _OPPOSITE_PARTS:
            return Fit.NONE, ""
        is_the_same_part = part and part in (_part_in(wanted), *place_keys)
        is_open_ground = {wanted.key, said.key} <= {"in", "on", "at"} and place_keys[
            -1
        ] in self._lexicon.grounds
        fit = max(self._lexicon.fit(Role.RELATION, each.key, said.key) for each in self._relations)
        fit = fit or (Fit.CLOSE if is_the_same_part or is_open_ground else Fit.NONE)
        return fit, f"{said.text} is close to {wanted.text}" * (fit is Fit.CLOSE)


def _part_in(relation: Token) -> str:
    """ "In the top of" is near enough to "on top of", but "at the back of" is behind."""
    *before, part, last = ("", "", *relation.text.split())
    part = "bottom" if part in ("foot", "base") else part
    return part if last == "of" and not ("at" in before and part in ("back", "front")) else ""


def _gist(tokens: Sequence[Token]) -> list[str]:
    return [token.key for token in tokens if token.role not in (Role.PAUSE, Role.ARTICLE)]


def _phrase(tokens: Sequence[Token], at: int | None, other: int | None) -> Sequence[int]:
    """The noun phrase around a name, as far as the `other` name. "Dad has left his" is part of it."""
    assert at is not None
    start = end = at
    while start and start - 1 != other and _joins(tokens, start - 1):
        start -= 1
    while end + 1 < len(tokens) and end + 1 != other and _joins(tokens, end):
        end += 1
    while (
        tokens[start].key in (*_PRONOUNS, "their")
        and start
        and tokens[start - 1].role in (*_CONTENT, Role.FILLER, Role.WITH)
    ):
        owner = next(
            (each for each in range(start - 1, -1, -1) if tokens[each].role not in (Role.FILLER, Role.WITH)),
            start,
        )
        return [*[owner] * (tokens[owner].role in _CONTENT and owner != other), *range(start, end + 1)]
    return range(start, end + 1)


def _joins(tokens: Sequence[Token], at: int) -> bool:
    left, right = tokens[at], tokens[at + 1]
    opens = (Role.ARTICLE, Role.ASIDE)
    if right.role in opens or right.key == "her":
        return left.role is Role.OF
    joins_details = Role.AND in (left.role, right.role) and Role.DETAIL in (left.role, right.role)
    return joins_details or (
        right.role in _IN_A_PHRASE and (left.role in (*_IN_A_PHRASE, *opens) or left.key == "her")
    )


def _with_what_follows(tokens: Sequence[Token], place: Sequence[int], thing: Sequence[int]) -> list[int]:
    """The stairs of "in the cupboard under the stairs", and the relation, which may hold "back" or "top"."""
    after = range(place[-1] + 1, len(tokens)) if place and place[0] > thing[0] else ()
    return [*place, *after, *(at - 1 for at in place[:1] if at and tokens[at - 1].role is Role.RELATION)]


def _relation_before(tokens: Sequence[Token], start: int) -> Token | None:
    before = [
        token
        for token in tokens[:start]
        if token.role not in (Role.FILLER, Role.PAUSE, Role.ARTICLE, Role.MAYBE)
    ]
    return before[-1] if before and before[-1].role is Role.RELATION else None


def _loose_relations(tokens: Sequence[Token]) -> Iterator[Token]:
    """As in "a bucket with a crab in it", or "a bucket holding a crab"."""
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.role is Role.HOLDS:
            yield token._replace(key="in", text="in")
        elif token.role is Role.RELATION and (
            following is None or following.role in (Role.PRONOUN, Role.PAUSE, Role.BE)
        ):
            yield token
