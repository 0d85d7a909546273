"""Reading one stretch of an entry, free of corrections and denials, into its parts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from keeper.language.judge.grammar import Role, Token
from keeper.language.judge.lexicon import Lexicon

_IN_A_NOUN_PHRASE = (Role.ARTICLE, Role.DETAIL, Role.THING, Role.UNKNOWN)
_CONVERSES = {"by": "by", "on": "under", "over": "under", "infrontof": "behind"}
_BETWEEN_LISTED_THINGS = (Role.PAUSE, Role.AND, Role.MAYBE)


@dataclass(frozen=True)
class Reading:
    """One way to understand an entry."""

    details: tuple[Token, ...] = ()
    object: Token | None = None
    relation: Token | None = None
    place: Token | None = None
    modifiers: tuple[Token, ...] = ()  # "kitchen" in "kitchen table"
    others: tuple[Token, ...] = ()  # things mentioned in passing
    rivals: tuple[Token, ...] = ()  # things and relations offered as well as the chosen ones
    choices: frozenset[Role] = frozenset()  # the parts for which "or" gives alternatives
    denied: bool = False


@dataclass
class Mention:
    """A noun phrase, which covers tokens[first : last + 1]."""

    first: int
    last: int
    head: Token
    details: list[Token] = field(default_factory=list)
    modifiers: list[Token] = field(default_factory=list)

    @property
    def known(self) -> bool:
        return self.head.role is Role.THING


def read_clause(tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[Reading]:
    """Every sensible reading, the likeliest first."""
    mentions = find_mentions(tokens)
    yield from _Clause(tokens, mentions, lexicon).readings()
    known = [mention for mention in mentions if mention.known]
    if len(known) == 1 and len(known[0].modifiers) == 1:
        yield from _Clause(tokens, _unjoined(known[0]), lexicon).readings()


def find_mentions(tokens: Sequence[Token]) -> list[Mention]:
    mentions = []
    at = 0
    while at < len(tokens):
        end = _end_of_phrase(tokens, at)
        if mention := _mention(tokens, at, end):
            mentions.append(mention)
        at = max(at + 1, mention.last + 1 if mention else end)
    return mentions


def _end_of_phrase(tokens: Sequence[Token], start: int) -> int:
    named = False
    for at in range(start, len(tokens)):
        role = tokens[at].role
        if named and role is not Role.THING:
            return at
        joins_details = (
            role in (Role.PAUSE, Role.AND)
            and tokens[start].role is Role.ARTICLE
            and tokens[at - 1].role is Role.DETAIL
            and at + 1 < len(tokens)
            and tokens[at + 1].role in (Role.DETAIL, Role.THING)
        )
        if (role not in _IN_A_NOUN_PHRASE and not joins_details) or (role is Role.ARTICLE and at > start):
            return at
        named = role is Role.THING
    return len(tokens)


def _mention(tokens: Sequence[Token], start: int, end: int) -> Mention | None:
    phrase = tokens[start:end]
    details = [token for token in phrase if token.role is Role.DETAIL]
    things = [token for token in phrase if token.role is Role.THING]
    if things:
        return Mention(start, end - 1, things[-1], details, things[:-1])
    if len(phrase) > 1 and phrase[-1].role is Role.UNKNOWN and phrase[0].role is not Role.UNKNOWN:
        return Mention(start, end - 1, phrase[-1])
    return None


def _unjoined(mention: Mention) -> list[Mention]:
    """ "Scarf stairs" as two things, not one compound."""
    return [
        Mention(mention.first, mention.last - 1, mention.modifiers[0], mention.details),
        Mention(mention.last, mention.last, mention.head),
    ]


class _Clause:
    def __init__(self, tokens: Sequence[Token], mentions: list[Mention], lexicon: Lexicon) -> None:
        self._tokens = tokens
        self._mentions = mentions
        self._lexicon = lexicon
        self._relations = [at for at, token in enumerate(tokens) if token.role is Role.RELATION]
        starts = {mention.first: mention for mention in mentions}
        self._anchored = {at: starts[at + 1] for at in self._relations if at + 1 in starts}

    def readings(self) -> Iterator[Reading]:
        anchored = sorted(self._anchored.items(), key=lambda pair: self._is_background(pair[1]))
        for at, place in anchored:
            yield self._reading(at, place)
        if len(anchored) == 1:
            yield from self._converse(*anchored[0])
        if all(self._is_background(place) for _, place in anchored):
            yield from self._unanchored()

    def _converse(self, at: int, after: Mention) -> Iterator[Reading]:
        """ "The tray was on top of a folded map" puts the map under the tray."""
        before = [each for each in self._mentions if each.known and each is not after]
        for said, converse in _CONVERSES.items():
            fits = self._lexicon.alike(Role.RELATION, said, self._tokens[at].key)
            if fits and after.details and len(before) == 1 and not before[0].details:
                relation = self._tokens[at]._replace(key=converse, text=converse)
                modifiers = (*after.modifiers, *before[0].modifiers)
                yield Reading(tuple(after.details), after.head, relation, before[0].head, modifiers)

    def _unanchored(self) -> Iterator[Reading]:
        """The relation, if there is one, does not stand right before its place."""
        things = self._main_things()
        loose = [at for at in self._relations if at not in self._anchored]
        # In "a mug with a crack in it", the relation belongs to the crack.
        loose = [at for at in loose if not self._is_about_a_detail(at)] or loose[-1:]
        holds = [at for at, token in enumerate(self._tokens) if token.role is Role.HOLDS]
        at = loose[-1] if loose else holds[0] if holds else None
        if len(things) < 2:
            yield self._reading(at, None)
            if things and at is not None and things[0].first > at:
                yield self._reading(at, things[0])
            return
        first, second = things[:2]
        owns = self._roles_between(first, second) & {Role.WITH, Role.HOLDS}
        comes_before_second = at is not None and first.last < at < second.first
        if at is None:
            places = [first] if owns and second.details else [second, first]
        elif owns or self._is_about_it(at):
            places = [first]
        else:
            places = [second, first] if comes_before_second or at > second.last else [first]
        yield from (self._reading(at, place) for place in places)

    def _main_things(self) -> list[Mention]:
        """The two likeliest to be the object and the place, in the order said."""
        known = self._distinct(
            [each for each in self._mentions if each.known and each not in self._anchored.values()]
        )
        likeliest = sorted(known, key=lambda each: (self._is_background(each), each.first == each.last))
        return [each for each in known if each in likeliest[:2]]

    def _reading(self, at: int | None, place: Mention | None) -> Reading:
        free = [each for each in self._mentions if each is not place and each not in self._anchored.values()]
        unlike = [each for each in free if not (place and each.head.key == place.head.key)] or free
        chosen = min(
            unlike,
            key=lambda each: (not each.known, self._is_background(each), not each.details),
            default=None,
        )
        reading = Reading(
            details=self._details_of(chosen),
            object=chosen.head if chosen else None,
            relation=self._relation(at),
            place=place.head if place else None,
            modifiers=tuple(word for each in (chosen, place) if each for word in each.modifiers),
        )
        return self._with_extras(reading, at, [each for each in (chosen, place) if each])

    def _relation(self, at: int | None) -> Token | None:
        if at is None:
            return None
        token = self._tokens[at]
        return token._replace(role=Role.RELATION, key="in", text="in") if token.role is Role.HOLDS else token

    def _details_of(self, chosen: Mention | None) -> tuple[Token, ...]:
        """Those before the object's name, and those that stand before no other."""
        elsewhere = {
            detail
            for mention in self._mentions
            if not (chosen and self._alike(mention, chosen))
            for detail in mention.details
        }
        return tuple(token for token in self._tokens if token.role is Role.DETAIL and token not in elsewhere)

    def _with_extras(self, reading: Reading, at: int | None, chosen: list[Mention]) -> Reading:
        rivals, others = self._rival_relations(at), []
        for mention in self._mentions:
            if not mention.known or any(self._alike(mention, each) for each in chosen):
                continue
            competes = mention in self._anchored.values() or any(
                self._listed(mention, each) for each in chosen
            )
            if competes and not self._is_background(mention):
                rivals.append(mention.head)
            else:
                others += [*mention.modifiers, mention.head]
        return replace(reading, rivals=tuple(rivals), others=tuple(others))

    def _rival_relations(self, chosen: int | None) -> list[Token]:
        if chosen not in self._relations or chosen is None:
            return []
        return [
            self._tokens[at]
            for at in self._relations
            if not self._lexicon.alike(Role.RELATION, self._tokens[at].key, self._tokens[chosen].key)
            and self._competes(at, chosen)
        ]

    def _competes(self, at: int, chosen: int) -> bool:
        if at in self._anchored:
            return chosen in self._anchored and self._alike(self._anchored[at], self._anchored[chosen])
        before = self._tokens[at - 1].role if at else None
        return before is Role.MAYBE or (at + 1 in self._relations and at + 2 in self._relations)

    def _is_about_a_detail(self, at: int) -> bool:
        return at > 0 and self._tokens[at - 1].key in self._lexicon.features

    def _is_about_it(self, at: int) -> bool:
        following = [token.role for token in self._tokens[at + 1 : at + 3]]
        return following[:1] == [Role.PRONOUN] and following[1:] != [Role.BE]

    def _is_background(self, mention: Mention) -> bool:
        key = mention.head.key
        return not mention.known or key in self._lexicon.scenery or key in self._lexicon.parts

    def _alike(self, first: Mention, second: Mention) -> bool:
        return self._lexicon.alike(Role.THING, first.head.key, second.head.key)

    def _distinct(self, mentions: list[Mention]) -> list[Mention]:
        return [
            each for at, each in enumerate(mentions) if not any(self._alike(each, m) for m in mentions[:at])
        ]

    def _roles_between(self, first: Mention, second: Mention) -> set[Role]:
        start, end = min(first.last, second.last), max(first.first, second.first)
        return {token.role for token in self._tokens[start + 1 : end]}

    def _listed(self, extra: Mention, chosen: Mention) -> bool:
        between = self._roles_between(extra, chosen)
        may_be_a_verb = not between and extra.first == extra.last  # "lift the tray"
        return between <= set(_BETWEEN_LISTED_THINGS) and not may_be_a_verb
