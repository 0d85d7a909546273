"""Comparing an answer with one line: "a red hat on the bed", or "Dad's three keys on the back seat"."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice, pairwise, product
from typing import NamedTuple

from keeper.games.recall import SceneLine
from keeper.language.judge.clauses import Reading
from keeper.language.judge.covering import Cover, word_fit
from keeper.language.judge.deck_words import DeckLexicon
from keeper.language.judge.entries import stated_in
from keeper.language.judge.grammar import Role, Token
from keeper.language.judge.lexicon import Fit
from keeper.language.judge.placing import (
    Placing,
    asides,
    further_places,
    phrases_around,
    since_the_relation,
    with_what_follows,
)
from keeper.language.judge.spelling import Speller
from keeper.language.judge.tagging import tag
from keeper.language.judge.wanted import Need, Want
from keeper.language.judge.words import is_numeral

SALAD = "it gives more than one answer"
_SOMEONE_ELSES = {"his": "her", "her": "his"}
_SIDES = {"left": "right", "right": "left"}
_WORD_FOR_WORD = 10
_MOST_TRIES = 6
_MOST_EXTRA_THINGS, _MOST_EXTRA_DETAILS = 2, 4


class Outcome(NamedTuple):
    fit: Fit
    nearness: int
    reason: str
    reworded: str = ""  # one of the line's words that it gave in other words


class PhraseMatcher:
    def __init__(
        self, line: SceneLine, lexicon: DeckLexicon, speller: Speller, on_the_card: Collection[str]
    ) -> None:
        self._line, self._wanted, self._lexicon = line, lexicon.wanted_of(line), lexicon
        self._others = set(on_the_card) - self._wanted.names
        self._fit, self._placing = word_fit(lexicon, speller, self._others), Placing(line, lexicon, speller)
        self._as_written = _gist(tag(str(line), lexicon, speller))

    def compare(self, tokens: Sequence[Token], readings: Sequence[Reading]) -> Outcome:
        """The `readings` say what the entry has corrected, taken back or left open."""
        if _gist(tokens) == self._as_written:
            return Outcome(Fit.SAME, _WORD_FOR_WORD, f"{self._line.what} {self._line.where}")
        if self._wanted.has_a_denial:
            return self._best(tokens)
        outcomes = []
        for stated, reading in {tuple(stated_in(tokens, each)): each for each in reversed(readings)}.items():
            outcome, fault = (
                self._best(stated),
                why_undecided(reading) or self._why_a_list(reading) or self._why_denied(tokens, stated),
            )
            outcomes.append(
                Outcome(Fit.NONE, outcome.nearness, fault) if fault and outcome.nearness else outcome
            )
        return max(outcomes)

    def _why_a_list(self, reading: Reading) -> str:
        wants = (*self._wanted.thing, *self._wanted.place)
        rivals = (said for said in reading.rivals if not said.guessed)
        return SALAD if any(not Cover(wants, [said], [0], self._fit).used for said in rivals) else ""

    def _why_denied(self, tokens: Sequence[Token], stated: Sequence[Token]) -> str:
        """One true detail is enough, but not beside the denial of another."""
        denied = [
            token for before, token in pairwise(tokens) if before.role is Role.NOT and token not in stated
        ]
        for want in self._wanted.thing:
            if any(self._fit(want.key, each) for each in denied) and not any(
                self._fit(want.key, each) for each in stated
            ):
                return f"it was {self._line.what}"
        return ""

    def _best(self, tokens: Sequence[Token]) -> Outcome:
        def naming(wants: Sequence[Want]) -> list[int]:
            return [at for at in range(len(tokens)) if Cover(wants, tokens, [at], self._fit).has_a_name]

        things, places = naming(self._wanted.thing), naming(self._wanted.place)
        tries = (
            self._compare(tokens, thing, place)
            for thing, place in product(things[::-1], list[int | None](places) or [None])
            if thing != place or len(places) == len(things) == 1
        )
        missed = Outcome(
            Fit.NONE, 2 * bool(places), f"right place, but it was {self._line.what}" * bool(places)
        )
        return max(islice(tries, _MOST_TRIES), default=missed)

    def _compare(self, tokens: Sequence[Token], thing_at: int, place_at: int | None) -> Outcome:
        line, wanted = self._line, self._wanted
        around_thing, around_place = phrases_around(tokens, thing_at, place_at)
        around_place = since_the_relation(tokens, around_thing, around_place)
        place = Cover(wanted.place, tokens, with_what_follows(tokens, around_thing, around_place), self._fit)
        aside = {*asides(tokens)} - {*around_thing}
        elsewhere = {*around_place, *place.used, *aside, *further_places(tokens, around_thing, around_place)}
        rest = [at for at in range(len(tokens)) if at not in elsewhere]
        thing = Cover(wanted.thing, tokens, rest, self._fit)
        relation, doubt = self._placing.fit(tokens, around_thing, around_place)
        is_described = self._is_described(thing, tokens, around_thing, rest)
        is_placed = (
            place.has_a_name
            and bool(relation)
            and not place.is_changed(around_place, self._lexicon.may_replace)
        )
        is_described &= not _has_another_of_a_kind(thing, tokens, place.used)
        is_placed &= not _has_another_of_a_kind(place, tokens, thing.used)
        nearness = 4 + 2 * is_described + 2 * place.has_a_name + is_placed
        if thing.missing(Need.NAME) or not is_described:
            return Outcome(Fit.NONE, nearness, self._why_undescribed(thing, tokens, is_placed))
        if not is_placed:
            missing = "" if any(token.role is Role.RELATION for token in tokens) else "the place is missing: "
            return Outcome(Fit.NONE, nearness, f"right {line.object}, but {missing}it was {line.where}")
        spare = {at: token for at, token in enumerate(tokens) if at not in {*thing.used, *place.used, *aside}}
        details = {token.key for at, token in spare.items() if at in rest and _is_a_detail(token)}
        strays = sorted(details & self._others)
        if self._is_a_list(spare.values()) or len(strays) > 1 or len(details) > _MOST_EXTRA_DETAILS:
            return Outcome(Fit.NONE, nearness, SALAD)
        left_out = " and ".join(filter(None, map(_left_out, (thing, place))))
        doubts = [*thing.doubts, *place.doubts, left_out and f"it leaves out {left_out}", doubt]
        doubts += [f"{self._lexicon.spellings[key]} belongs to another line" for key in strays]
        reason = " and ".join(filter(None, doubts))
        reworded = next(iter([*thing.reworded, *place.reworded]), "")
        return Outcome(
            Fit.CLOSE if reason else Fit.SAME, nearness, reason or f"{line.what} {line.where}", reworded
        )

    def _why_undescribed(self, thing: Cover, tokens: Sequence[Token], is_placed: bool) -> str:
        line = self._line
        if thing.missing(Need.NAME) or len(thing.wants) != 2:
            return f"it was {line.what}" if is_placed else f"it was {line.what}, {line.where}"
        if not is_placed:
            return f"right {line.object}, but it was {line.detail} and {line.where}"
        missing = "" if any(token.role is Role.DETAIL for token in tokens) else "the detail is missing: "
        return f"right {line.object}, but {missing}it was {line.detail}"

    def _is_a_list(self, spare: Iterable[Token]) -> bool:
        things = [token.key for token in spare if token.role is Role.THING and not token.guessed]
        things = [key for key in things if key not in self._lexicon.scenery]
        return len(things) > _MOST_EXTRA_THINGS or not self._others.isdisjoint(things)

    def _is_described(
        self, thing: Cover, tokens: Sequence[Token], around: Sequence[int], rest: Sequence[int]
    ) -> bool:
        details = [want for want in thing.wants if want.need is Need.DETAIL]
        extras = [tokens[at] for at in rest if at not in thing.used and not tokens[at].guessed]
        has_the_detail = not details or len(thing.missing(Need.DETAIL)) < len(details)
        is_hedged = any(self._lexicon.rivals(want.key, said.key) for want in details for said in extras)
        is_anothers = _SOMEONE_ELSES.get(self._line.article, "") in (tokens[at].key for at in around)
        is_changed = thing.is_changed(
            [*around, *(at for at in rest if tokens[at].role is Role.DETAIL)], self._lexicon.may_replace
        )
        is_miscounted = self._is_miscounted(
            thing, {at: tokens[at].key for at in around if at not in thing.used}
        )
        return has_the_detail and not (is_hedged or is_anothers or is_changed or is_miscounted)

    def _is_miscounted(self, thing: Cover, spare: dict[int, str]) -> bool:
        """ "One" is a count only before the name, and not in "a red one"."""
        says_one = any(key == "one" and at < min(thing.used, default=0) for at, key in spare.items())
        lacks_its_number = any(is_numeral(want.key) for want in thing.missing(Need.DETAIL))
        is_counted = self._line.article == "a" or any(
            is_numeral(want.key) or want.key == "one" for want in thing.wants
        )
        return (says_one and lacks_its_number) or (is_counted and any(map(is_numeral, spare.values())))


def why_undecided(reading: Reading) -> str:
    """Empty if the entry stands by one answer."""
    if reading.denied:
        return "it takes back what it says"
    return "it offers a choice, and each part needs one answer" if reading.choices else ""


def _has_another_of_a_kind(cover: Cover, tokens: Sequence[Token], taken: Collection[int]) -> bool:
    """A side or a number in place of the line's. Elsewhere "right", "left" and "one" are only chatter."""
    for want in cover.missing():
        place = cover.wants.index(want)
        later = [at for at, meant in cover.used.items() if meant > place]
        beside = (
            word for at in later for token in tokens[max(0, at - 1) : at + 1] for word in token.text.split()
        )
        numbers = (
            token.key
            for at, token in enumerate(tokens)
            if at not in (*cover.used, *taken) and (token.key != "one" or cover.used.get(at - 1) == place - 1)
        )
        if _SIDES.get(want.key, "") in beside or (_is_a_number(want.key) and any(map(_is_a_number, numbers))):
            return True
    return False


def _is_a_number(key: str) -> bool:
    return is_numeral(key) or key in ("one", "half", "quarter")


def _is_a_detail(token: Token) -> bool:
    return token.role is Role.DETAIL and not token.guessed


def _left_out(cover: Cover) -> str:
    words = dict.fromkeys(want.written for want in cover.missing())  # "50p" is two wants
    return f'"{" ".join(words)}"' if words else ""


def _gist(tokens: Sequence[Token]) -> list[str]:
    return [token.key for token in tokens if token.role not in (Role.PAUSE, Role.ARTICLE)]
