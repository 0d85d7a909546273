"""The lexicon with a deck's own words in it.

The sentence encoder is not asked for synonyms: it lets in as many wrong answers as right ones.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from keeper.games.codes import is_keepers_own
from keeper.games.deck import Deck
from keeper.games.recall import SceneLine
from keeper.language.judge.grammar import NAMING, PHRASES, USUAL_RELATIONS, Role
from keeper.language.judge.lexicon import Fit, Lexicon, Links, Lists, name_key, without_article
from keeper.language.judge.wanted import Need, Want, Wanted, spans, wanted_of
from keeper.language.judge.words import is_numeral
from keeper.language.text import key_of, plain_words, written_words

_KINDS = ("verbs", "measures", "titles", "parts", "fastenings")
_ARTICLES = ("", "a", "an", "some", "the")
# What a relation that the table lacks is like, by its last word.
_RELATIONS_LIKE = {
    "to": ("on", "by"), "from": ("on",), "of": ("by", "in"), "at": ("by", "in", "on"),
    "along": ("on", "by"), "through": ("in",), "down": ("in", "on"), "up": ("in", "on"),
    "round": ("around", "on"), "around": ("on",), "amid": ("among", "in"), "among": ("in",),
    "past": ("behind", "by"), "against": ("by",),
}  # fmt: skip


class DeckLexicon(Lexicon):
    """The table has every word of keeper's own cards. For a user's, it borrows from the thesaurus."""

    def __init__(self, links: Links, lists: Lists, deck: Deck, generated: Collection[str] = ()) -> None:
        """`generated` has the words from which new cards are made."""
        super().__init__(links, lists)
        in_the_table = set(self.spellings)
        self.in_the_thesaurus: Collection[str] = ()
        self.wanted: dict[SceneLine, Wanted] = {}  # for the lines that are more than a word for each part
        if written := [line for scene in deck.scenes if not is_keepers_own(scene) for line in scene.lines]:
            self._add_written(list(dict.fromkeys(written)), lists)
        lines = [line for scene in deck.scenes for line in scene.lines]
        for line in lines:
            self.add(Role.RELATION, line.relation)
            for role, part in (
                (Role.DETAIL, line.detail),
                (Role.THING, line.object),
                (Role.THING, line.place),
            ):
                if line not in self.wanted or name_key(part) in in_the_table:
                    self._add_name(role, part)
        self.on_cards = self._with_stand_ins(
            {*generated, *(part for line in lines for part in (line.detail, line.object, line.place))}
        )
        objects = {name_key(line.object) for line in lines}
        self.only_places = frozenset({name_key(line.place) for line in lines} - objects)

    def wanted_of(self, line: SceneLine) -> Wanted:
        """Each part of a plain line is one name, though it may have several words."""
        if line in self.wanted:
            return self.wanted[line]
        detail, thing, place = (
            Want(name_key(part), part, need, part)
            for part, need in ((line.detail, Need.DETAIL), (line.object, Need.NAME), (line.place, Need.NAME))
        )
        return Wanted((detail, thing), (place,))

    def _with_stand_ins(self, parts: Collection[str]) -> frozenset[str]:
        keys = {*map(name_key, parts), *(key_of(word) for part in parts for word in plain_words(part))}
        fits = (pair for key in keys for role in NAMING for pair in self.stand_ins(role, key).items())
        return frozenset(keys | {same for same, fit in fits if fit is Fit.SAME})

    def _add_written(self, lines: Sequence[SceneLine], lists: Lists) -> None:
        kinds = {name: frozenset(word for row in lists.get(name, ()) for word in row) for name in _KINDS}
        thesaurus, known = _thesaurus(lists), set(self.spellings)
        self.in_the_thesaurus = thesaurus.keys()
        things = {key for key in known if self.role(key) is Role.THING}
        names = things | {key for key in thesaurus if key not in known}
        for line in lines:
            wanted = wanted_of(line, kinds, things, names)
            if not self._is_plain(line, wanted, known, names):
                self.wanted[line], self.has_sentences = wanted, True
            for wants in (wanted.thing, wanted.place):
                for key, run in spans(wants):
                    self._add_words(key, wants[run.start : run.stop], thesaurus.get(key, ()), kinds["titles"])
            self.undescribed |= {
                want.key for want in wanted.thing if want.need is Need.NAME and not line.detail
            }
            details = set(map(key_of, plain_words(f"{line.article} {line.detail}")))
            for word, sound in line.sounds:
                role = Role.DETAIL if key_of(word) in details else Role.THING
                self.link(role, key_of(word), self.add(role, sound), Fit.SAME)
            self.people |= {key_of(word) for word in written_words(line.what) if word[0].isupper()} - known
            self._add_relation(line.relation, kinds["fastenings"])

    def _add_words(
        self, key: str, words: Sequence[Want], stand_ins: Sequence[str], titles: Collection[str]
    ) -> None:
        """A word that only goes with a name, as in "waiting room", is given no role: it may be a verb too."""
        *before, last = words
        is_numbered = bool(before) and is_numeral(last.key) and last.need is Need.NAME  # "platform two"
        describes = last.need is Need.DETAIL or key in titles or (is_numeral(key) and not before)
        role, phrase = Role.DETAIL if describes else Role.THING, " ".join(want.text for want in words)
        if (stand_ins or is_numbered) if before else (describes or last.need is Need.NAME):
            self.add(role, phrase)
        elif not before:
            self.spellings.setdefault(key, phrase)
        # A card may have the rarer word: "settee" takes what "sofa" would. A toothbrush is not any brush.
        alike = [
            same
            for same, fit in self.stand_ins(role, key).items()
            if fit is Fit.SAME and not key.endswith(same)
        ]
        for said, fit in [pair for same in alike for pair in self.stand_ins(role, same).items()]:
            if fit is Fit.SAME and said != key:
                self.link(role, key, said, Fit.CLOSE)
        for said in stand_ins:
            self.link(
                role, key, name_key(said) if self.role(name_key(said)) else self.add(role, said), Fit.CLOSE
            )

    def _is_plain(
        self, line: SceneLine, wanted: Wanted, known: Collection[str], names: Collection[str]
    ) -> bool:
        parts = (line.detail, line.object, line.place)
        is_a_word_each = all(
            part.isalpha() or (name_key(part) in known and "'" not in part) for part in parts
        )
        wants = [want for want in (*wanted.thing, *wanted.place) if want.key not in _ARTICLES]
        is_special = any(is_numeral(want.key) or (want.text,) in PHRASES for want in wants)
        is_one_name = name_key(f"{line.detail} {line.object}") in names
        has_a_side = not {"left", "right"}.isdisjoint(line.relation.split())
        is_simple = line.article in _ARTICLES and not (is_special or is_one_name or has_a_side or line.text)
        return is_a_word_each and is_simple and self._is_usual(line.relation)

    def _is_usual(self, relation: str) -> bool:
        key = name_key(relation)
        return any(self.fit(Role.RELATION, usual, key) is Fit.SAME for usual in USUAL_RELATIONS)

    def _add_relation(self, relation: str, fastenings: Collection[str]) -> None:
        if self._is_usual(relation):
            return
        key, ending = name_key(relation), relation.split()[-1]
        for said in fastenings if ending == "to" else ():
            self.link(Role.RELATION, key, self.add(Role.RELATION, said), Fit.SAME)
        for like in _RELATIONS_LIKE.get(ending, ()):
            for said in (like, *self.stand_ins(Role.RELATION, like)):
                self.link(Role.RELATION, key, said, Fit.CLOSE)

    def _add_name(self, role: Role, phrase: str) -> None:
        """Add a card's word. Its head noun alone is borderline: "rack" for "toast rack"."""
        key = self.add(role, phrase)
        words = without_article(plain_words(phrase))
        if len(words) < 2:
            return
        head = words[words.index("of") - 1] if "of" in words[1:] else words[-1]
        if self.role(key_of(head)) is Role.RELATION or len(head) < 3:
            return
        # A name that the table lacks borrows its head noun's stand-ins.
        borrowed = [] if self.stand_ins(role, key) else list(self.stand_ins(role, key_of(head)))
        for said in (self.add(role, head), *borrowed):
            self.link(role, key, said, Fit.CLOSE)


def _thesaurus(lists: Lists) -> Mapping[str, Sequence[str]]:
    stand_ins: dict[str, list[str]] = defaultdict(list)
    for row in (*lists.get("synonyms", ()), *lists.get("describing_synonyms", ())):
        for word in row:
            stand_ins[key_of(word)] += (other for other in row if other != word)
    for word, *others in filter(None, lists.get("near_words", ())):
        stand_ins[key_of(word)] += others
    return dict(stand_ins)
