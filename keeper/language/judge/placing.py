"""Where an answer's thing and place begin and end, and whether the relation between them is the line's."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from keeper.games.recall import SceneLine
from keeper.language.judge.deck_words import DeckLexicon
from keeper.language.judge.grammar import TELLING, Role, Token
from keeper.language.judge.lexicon import Fit
from keeper.language.judge.spelling import Speller
from keeper.language.judge.tagging import tag

_IN_A_PHRASE = (*TELLING, Role.OF, Role.FILLER)
_SIDE = re.compile(r"\b(?:(?:to|on|at) (?:the|its) (left|right)|(left|right)(?: hand)?(?: side)? of)\b")
_OPPOSITE_PARTS = ({"top", "bottom"}, {"front", "back"})


class Placing:
    def __init__(self, line: SceneLine, lexicon: DeckLexicon, speller: Speller) -> None:
        self._where, self._lexicon = line.where, lexicon
        self._place = [want.key for want in lexicon.wanted_of(line).place]
        where, whole = (tag(text, lexicon, speller) for text in (line.where, str(line)))
        self._wanted = next((token for token in where if token.role is Role.RELATION), where[0])
        # With its verb it may be another: "leaning on" is "against" too.
        self._with_its_verb = [token for token in whole if token.text.endswith(f" {line.relation}")]

    def fit(self, tokens: Sequence[Token], thing: Sequence[int], place: Sequence[int]) -> tuple[Fit, str]:
        """And the doubt, if it is only close."""
        sides = _sides(self._where), _sides(" ".join(token.text for token in tokens))
        if not place or (all(sides) and sides[0] != sides[1]):
            return Fit.NONE, ""
        said = _relation_before(tokens, place[0])
        if said is None and (turned := _relation_before(tokens, thing[0])):
            is_mutual = all(
                self._lexicon.fit(Role.RELATION, "by", each.key) for each in (turned, self._wanted)
            )
            return (self._fit_of(turned) or Fit.CLOSE if is_mutual else Fit.NONE), ""
        if said is None and (loose := next(_loose_relations(tokens), None)):
            said, at, subject = loose
            is_turned = {"thing": thing[0] < place[0] < at, "place": thing[0] < at < place[0]}
            if is_turned.get(subject):
                return Fit.NONE, ""  # "a crab with a bucket in it"
        if said is None:
            return Fit.CLOSE, "" if all(sides) else f"it does not say {self._where}"
        fit = self._fit_of(said)
        return fit, f"{said.text} is close to {self._wanted.text}" * (fit is Fit.CLOSE)

    def _fit_of(self, said: Token) -> Fit:
        wanted, lexicon, part = self._wanted, self._lexicon, _part_in(said)
        if {part, _part_in(wanted)} in _OPPOSITE_PARTS:
            return Fit.NONE
        listed = max(
            lexicon.fit(Role.RELATION, each.key, said.key) for each in (wanted, *self._with_its_verb)
        )
        is_the_same_part = part and part in (_part_in(wanted), *self._place)
        is_open_ground = {wanted.key, said.key} <= {"in", "on", "at"} and self._place[-1] in lexicon.grounds
        return listed or (Fit.CLOSE if is_the_same_part or is_open_ground else Fit.NONE)


def phrases_around(
    tokens: Sequence[Token], thing_at: int, place_at: int | None
) -> tuple[list[int], list[int]]:
    """The tokens of the thing's noun phrase, and those of the place's."""
    thing = _phrase(tokens, thing_at, place_at)
    place = [] if place_at is None or place_at == thing_at else _phrase(tokens, place_at, thing_at)
    if set(place) & set(thing):  # nothing parts them: "ginger cat settee"
        thing = [at for at in thing if at <= thing_at or thing_at > place[-1]]
        place = [at for at in place if at not in thing or at == place_at]
    return thing, place


def with_what_follows(tokens: Sequence[Token], thing: Sequence[int], place: Sequence[int]) -> list[int]:
    """The stairs of "in the cupboard under the stairs", and the relation, which may hold "back" or "top"."""
    after = range(place[-1] + 1, len(tokens)) if place and place[0] > thing[0] else ()
    return [*place, *after, *(at - 1 for at in place[:1] if at and tokens[at - 1].role is Role.RELATION)]


def since_the_relation(tokens: Sequence[Token], thing: Sequence[int], place: Sequence[int]) -> list[int]:
    """The place, with the lamp of "between the lamp and the vase"."""
    earlier = takewhile(lambda at: at not in thing, range(place[0] - 1, -1, -1)) if place else ()
    run = list(takewhile(lambda at: tokens[at].role is not Role.RELATION, earlier))
    is_a_pair = (
        run and run[-1] and tokens[run[0]].role is Role.AND and tokens[run[-1] - 1].role is Role.RELATION
    )
    return [*reversed(run), *place] if is_a_pair else list(place)


def further_places(tokens: Sequence[Token], thing: Sequence[int], place: Sequence[int]) -> list[int]:
    """The glass of "a marble in the pot beside some glass"."""
    after = place[-1] + 1 if place and place[-1] > thing[-1] else len(tokens)
    return _runs(tokens, [at for at in range(after, len(tokens)) if tokens[at].role is Role.RELATION])


def asides(tokens: Sequence[Token]) -> list[int]:
    """The gold of "I nearly said gold, but...". "My" by itself opens none."""
    return _runs(
        tokens, [at for at, token in enumerate(tokens) if token.role is Role.ASIDE and " " in token.text]
    )


def _runs(tokens: Sequence[Token], starts: Sequence[int]) -> list[int]:
    def goes_on(at: int) -> bool:
        return tokens[at].role in (*_IN_A_PHRASE, Role.ARTICLE)

    return [at for start in starts for at in takewhile(goes_on, range(start + 1, len(tokens)))]


def _phrase(tokens: Sequence[Token], at: int, other: int | None) -> list[int]:
    """As far as the `other` name. The Dad of "Dad has left his keys" is part of it."""
    start = end = at
    while start and start - 1 != other and _joins(*tokens[start - 1 : start + 1]):
        start -= 1
    while end + 1 < len(tokens) and end + 1 != other and _joins(*tokens[end : end + 2]):
        end += 1
    before = [each for each in range(start) if tokens[each].role not in (Role.FILLER, Role.WITH)][-1:]
    is_owned = tokens[start].key in ("his", "her", "their")
    owner = [each for each in before if is_owned and tokens[each].role in TELLING and each != other]
    return [*owner, *range(start, end + 1)]


def _joins(left: Token, right: Token) -> bool:
    def opens(token: Token) -> bool:
        return token.role in (Role.ARTICLE, Role.ASIDE) or token.key == "her"

    if opens(right):
        return left.role is Role.OF
    joins_details = {left.role, right.role} == {Role.AND, Role.DETAIL}
    return joins_details or (right.role in _IN_A_PHRASE and (left.role in _IN_A_PHRASE or opens(left)))


def _sides(text: str) -> set[str]:
    return {one or other for one, other in _SIDE.findall(text)}


def _part_in(relation: Token) -> str:
    """ "In the top of" is near enough to "on top of", but "at the back of" is behind."""
    *before, part, last = ("", "", *relation.text.split())
    part = "bottom" if part in ("foot", "base") else part
    return part if last == "of" and not ("at" in before and part in ("back", "front")) else ""


def _relation_before(tokens: Sequence[Token], start: int) -> Token | None:
    slight = (Role.FILLER, Role.PAUSE, Role.ARTICLE, Role.MAYBE)
    # After an article it only describes: "the outside tap".
    describes = start > 1 and tokens[start - 2].role is Role.ARTICLE and " " not in tokens[start - 1].text
    before = [token for token in tokens[: start - describes] if token.role not in slight]
    return before[-1] if before and before[-1].role is Role.RELATION else None


def _loose_relations(tokens: Sequence[Token]) -> Iterator[tuple[Token, int, str]]:
    """As in "a bucket with a crab in it" or "a bucket holding a crab", with the name that must precede."""
    following = [*(each.role for each in tokens[1:]), Role.PAUSE]
    for at, token in enumerate(tokens):
        if token.role is Role.HOLDS:
            yield token._replace(key="in", text="in"), at, "place"
        elif token.role is Role.RELATION and following[at] in (Role.PRONOUN, Role.PAUSE, Role.BE):
            yield token, at, "thing" if at + 1 < len(tokens) and tokens[at + 1].text in ("it", "them") else ""
