"""Whether two entries use the same wording, in whatever shape, so that one ruling covers both."""

from collections.abc import Sequence

from keeper.language.entries import read_entry, tidy
from keeper.language.grammar import Role, Token
from keeper.language.lexicon import Lexicon


class Wording:
    def __init__(self, tokens: Sequence[Token], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        reading = read_entry(tokens, lexicon)[0]
        spoken = [token for token in tidy(tokens, lexicon) if token.role not in (Role.ARTICLE, Role.PAUSE)]
        self._words = [token.key for token in spoken]
        self._strange = {token.key for token in spoken if token.role is Role.UNKNOWN}
        self._relation = reading.relation.key if reading.relation else ""
        self._whole = bool(reading.details and reading.object and reading.place)
        self._has_object = reading.object is not None
        self._parts = (
            {detail.key for detail in reading.details},
            [thing and thing.key for thing in (reading.object, reading.place)],
            {thing.key for thing in (*reading.rivals, *reading.others)},
            reading.choices,
            reading.denied or (not self._whole and any(token.role is Role.NOT for token in spoken)),
        )

    def covers(self, other: "Wording") -> bool:
        if self._words == other._words:
            return bool(self._words)
        # When a part is missing, a word that keeper does not know may be standing in for it.
        same_strange_words = self._whole or self._strange == other._strange
        return (
            self._has_object
            and self._parts == other._parts
            and same_strange_words
            and self._lexicon.alike(Role.RELATION, self._relation, other._relation)
        )
