"""What a ruling on one card says about the words of the whole deck."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from keeper.games.recall import SceneLine
from keeper.language.judge.grammar import TELLING, Role, Token
from keeper.language.judge.lexicon import Lexicon
from keeper.language.judge.tagging import tag

_DENYING = re.compile(r"^(?:un|non|dis|in|im)-?|less$")
_LONGEST_STAND_IN = 2  # tokens


class Precedent(NamedTuple):
    said: tuple[str, ...]  # keys
    meant: str

    def applied_to(self, entry: str, lexicon: Lexicon) -> tuple[str, str] | None:
        """The entry with the card's word in it, and the words that this took the place of."""
        tokens, size = tag(entry, lexicon), len(self.said)
        for run in (tokens[at : at + size] for at in range(len(tokens))):
            if tuple(token.key for token in run) == self.said:
                start, end = run[0].start, run[-1].end
                return f"{entry[:start]}{self.meant}{entry[end:]}", entry[start:end]
        return None


def precedent_in(wording: str, line: SceneLine, lexicon: Lexicon) -> Precedent | None:
    """Only a wording that differs from its line in one name is a plain case of one word for another."""
    said, wanted = tag(wording, lexicon), tag(f"{line.what} {line.where}", lexicon)
    extra, missing = _unmatched(said, wanted, lexicon), _unmatched(wanted, said, lexicon)
    if not (len(missing) == 1 and 0 < len(extra) <= _LONGEST_STAND_IN):
        return None
    is_one_name = said.index(extra[-1]) - said.index(extra[0]) == len(extra) - 1
    return Precedent(tuple(token.key for token in extra), missing[0].text) if is_one_name else None


def are_opposites(one: str, other: str) -> bool:
    """By their form alone: "unwashed" and "washed", or "sleeveless" and "sleeved"."""
    (first, is_denied), (second, is_denied_too) = (_DENYING.subn("", word.lower()) for word in (one, other))
    return first[:4] == second[:4] and is_denied != is_denied_too


def _unmatched(tokens: Sequence[Token], others: Sequence[Token], lexicon: Lexicon) -> list[Token]:
    def is_matched(token: Token) -> bool:
        pairs = [pair for other in others for pair in ((token.key, other.key), (other.key, token.key))]
        return any(lexicon.fit(role, *pair) for pair in pairs for role in (Role.THING, Role.DETAIL))

    def is_a_verb(token: Token, following: Token | None) -> bool:
        leads_to_the_place = following is not None and following.role is Role.RELATION
        return (
            leads_to_the_place and token.role is Role.UNKNOWN and token.text.endswith(("ing", "ed", "asleep"))
        )

    named = (
        token
        for token, following in zip(tokens, [*tokens[1:], None], strict=False)
        if token.role in TELLING and not is_a_verb(token, following)
    )
    return [token for token in named if not is_matched(token)]
