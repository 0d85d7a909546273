"""What "not" takes away from an entry, and where "or" offers a choice."""

from collections.abc import Sequence
from dataclasses import replace

from keeper.language.judge.clauses import Reading, find_mentions
from keeper.language.judge.grammar import CONTENT, Role, Token
from keeper.language.judge.lexicon import Lexicon

# What one "not" covers. An empty denial ("no it wasn't") covers everything.
Denial = tuple[Token, ...]

_ENDS_A_DENIAL = (Role.PAUSE, Role.AND, Role.NOT)


def split_denials(tokens: Sequence[Token]) -> tuple[list[Token], list[Denial]]:
    """The tokens that are asserted, and those that are denied."""
    kept, denials = list(tokens), []
    while (start := next((at for at, token in enumerate(kept) if token.role is Role.NOT), None)) is not None:
        end = next((at for at in range(start + 1, len(kept)) if kept[at].role in _ENDS_A_DENIAL), len(kept))
        clause = kept[start + 1 : end]
        # In "I'm not good at this", the denial is spent before the answer starts.
        opens = not any(token.role in CONTENT for token in kept[:start])
        is_spent = opens and kept[start].key == "not" and bool(clause) and clause[0].role is Role.UNKNOWN
        denied = () if is_spent else _denied_in(clause)
        is_bare = kept[start].key == "not" and all(token.role in (Role.BE, Role.PRONOUN) for token in clause)
        if denied or is_bare:
            denials.append(denied)
        rest = [token for token in clause if token not in denied]
        if denied and denied[0].role is Role.DETAIL and any(each.role is Role.THING for each in kept[:start]):
            rest = _without_next_thing(clause, denied)
        kept[start:end] = rest
        if len(denied) == 1 and any(token.role is denied[0].role for token in kept[start:]):
            # In "a bowl, not a bowl, a mug", the word is replaced and the entry stands.
            kept[:start] = [token for token in kept[:start] if token[:2] != denied[0][:2]]
    return kept, denials


def _denied_in(clause: Sequence[Token]) -> Denial:
    """The first thing that the clause states: a relation with its place, some details, or a thing."""
    first = next((at for at, token in enumerate(clause) if token.role in CONTENT), None)
    if first is None:
        return ()
    mention = next(
        (each for each in find_mentions(clause) if each.first <= first + 1 and each.last >= first), None
    )
    if clause[first].role is Role.RELATION:
        return tuple(clause[first : mention.last + 1 if mention else first + 1])
    if mention and mention.known and mention.first <= first:
        return tuple(mention.details or [*mention.modifiers, mention.head])
    return (clause[first],)


def _without_next_thing(clause: Sequence[Token], details: Denial) -> list[Token]:
    """In "a paper crown, not a wooden hat", the hat goes with its detail."""
    after = clause.index(details[-1]) + 1
    return list(
        clause[after + 1 :] if after < len(clause) and clause[after].role is Role.THING else clause[after:]
    )


def without_denied(reading: Reading, denials: Sequence[Denial], lexicon: Lexicon) -> Reading:
    """Take back what was stated and later denied."""

    def denies(denial: Denial, said: Token | None) -> bool:
        return said is not None and any(
            token.role is said.role
            and token.start > said.start
            and lexicon.alike(said.role, said.key, token.key)
            for token in denial
        )

    for denial in denials:
        if not denial:
            reading = replace(reading, denied=True)
        elif denial[0].role is Role.RELATION:
            if denies(denial, reading.relation) and (len(denial) == 1 or denies(denial, reading.place)):
                reading = replace(reading, denied=True)
            elif not reading.relation:
                reading = replace(reading, place=None)
        else:
            stated = (*reading.details, reading.object, reading.place)
            if any(denies(denial, said) for said in stated):
                reading = replace(reading, denied=True)
    return reading


def find_choices(tokens: Sequence[Token], lexicon: Lexicon) -> tuple[list[Token], frozenset[Role]]:
    """The tokens without "or", and the parts for which it, or "maybe", gives an alternative."""
    choices = set()
    for at, token in enumerate(tokens):
        if token.role not in (Role.OR, Role.MAYBE):
            continue
        before = [each for each in tokens[:at] if each.role in CONTENT]
        after = _offered(tokens[at + 1 :])
        if token.role is Role.MAYBE:
            after = [each for each in after if lexicon.role(each.key)]  # not "could be wrong"
            if after and after[0].key not in lexicon.parts and _is_given_already(after[0].role, before):
                choices |= _new_parts(
                    before, [each for each in after if each.key not in lexicon.scenery], lexicon
                )
        elif before:
            choices |= _new_parts(before, after, lexicon)
        elif at and tokens[at - 1].role is Role.UNKNOWN and after:
            choices.add(after[0].role)
    return [token for token in tokens if token.role is not Role.OR], frozenset(choices)


def _is_given_already(role: Role, before: Sequence[Token]) -> bool:
    roles = [token.role for token in before]
    return roles.count(role) >= (2 if role is Role.THING else 1)


def _offered(tokens: Sequence[Token]) -> list[Token]:
    """The first name after "or", with any relation before it."""
    offered: list[Token] = []
    strange = [token for token in tokens if token.role is Role.UNKNOWN]
    for token in tokens:
        if token.role in CONTENT:
            offered.append(token)
            if token.role is not Role.RELATION:
                return offered
        elif token.role is Role.UNKNOWN and len(strange) == 1:
            return [*offered, token._replace(role=Role.THING)]
    return offered


def _new_parts(before: Sequence[Token], offered: Sequence[Token], lexicon: Lexicon) -> set[Role]:
    """ "Stairs or steps" is one answer in two wordings, so it offers nothing new."""
    return {
        token.role
        for token in offered
        if not any(
            each.role is token.role and lexicon.alike(token.role, each.key, token.key) for each in before
        )
    }
