"""Which of a line's words an answer has said, and with which of its own."""

from collections.abc import Callable, Collection, Sequence
from itertools import product

from keeper.language.judge.grammar import NAMING, TELLING, Role, Token
from keeper.language.judge.lexicon import Fit, Lexicon
from keeper.language.judge.spelling import Speller
from keeper.language.judge.wanted import DENIALS, Need, Want, spans
from keeper.language.text import singular

WordFit = Callable[[str, Token], Fit]

_TWO = ("pair of", "couple of")


def word_fit(lexicon: Lexicon, speller: Speller, others: Collection[str]) -> WordFit:
    """`others` are the words of the card's other lines, which never stand in for one of this."""

    def fit(wanted: str, said: Token) -> Fit:
        is_denial, is_two = said.role is Role.NOT and wanted in DENIALS, wanted == "2" and said.key in _TWO
        if wanted in (said.key, singular(said.text)) or is_denial or is_two:
            return Fit.SAME
        if said.key in others or said.role not in (*TELLING, Role.FILLER):
            return Fit.NONE
        listed = max(lexicon.fit(role, wanted, said.key) for role in (Role.THING, Role.DETAIL))
        if not listed and said.text.endswith("ed"):  # "cooled" is as good as "cool"
            stems = (said.text[:-2], said.text[:-1])
            listed = min(Fit.CLOSE, max(lexicon.fit(Role.DETAIL, wanted, stem) for stem in stems))
        may_be_akin = not listed and said.role in TELLING and " " not in said.text
        return Fit.CLOSE if may_be_akin and speller.is_akin(wanted, said.key) else listed

    return fit


class Cover:
    def __init__(
        self, wants: Sequence[Want], tokens: Sequence[Token], among: Sequence[int], fit: WordFit
    ) -> None:
        self.wants = wants
        self.used: dict[int, int] = {}  # a token, and a wanted word that it stands for
        self.doubts: list[str] = []
        self.reworded: list[str] = []  # the wanted words that were given in other words
        self._tokens, self._fit = tokens, fit
        self._said: set[int] = set()
        self._has_spare_words = False  # in a name that was used only in part
        # Otherwise "bread" would be spent on the loaf of "a loaf of bread".
        names_first = sorted(
            spans(wants), key=lambda span: (-len(span[1]), wants[span[1][-1]].need is not Need.NAME)
        )
        for least, (key, run) in product((Fit.SAME, Fit.CLOSE), names_first):
            if self._said.isdisjoint(run):
                self._take_whole(key, run, least, among)
        for at in among:
            if " " in tokens[at].text and tokens[at].role in (*TELLING, Role.RELATION):
                self._take_in_pieces(at)

    def missing(self, *needs: Need) -> list[Want]:
        """With no `needs`, all that matter."""
        needs = needs or (Need.NAME, Need.DETAIL, Need.EXTRA)
        return [want for at, want in enumerate(self.wants) if want.need in needs and at not in self._said]

    @property
    def has_a_name(self) -> bool:
        return any(self.wants[at].need is Need.NAME for at in self.used.values())

    def is_changed(self, around: Sequence[int], may_replace: Callable[[str, str], bool]) -> bool:
        """A word that is left out is one thing, and another word in its place is quite another."""
        tokens, missing = self._tokens, self.missing()
        names = [at for at, meant in self.used.items() if self.wants[meant].need is Need.NAME]
        extras = (
            at
            for at in around
            if at not in self.used
            and tokens[at].role in TELLING
            # A strange word after the name is most likely its verb.
            and (at < max(names, default=0) or tokens[at].role in NAMING or tokens[at - 1].role is Role.OF)
        )
        is_replaced = any(may_replace(tokens[at].key, want.key) for at in extras for want in missing)
        return bool(missing) and (self._has_spare_words or is_replaced)

    def _take_whole(self, key: str, run: range, least: Fit, among: Sequence[int]) -> None:
        # The table lets "basket" stand for "wicker basket", but here that would hide a missing detail.
        head = self.wants[run[-1]].key if run[1:] else None
        for at in among:
            said = self._tokens[at]
            if at not in self.used and said.key != head and self._fit(key, said) >= least:
                self._said.update(run)
                self.used[at] = min(run, key=lambda each: self.wants[each].need.value)
                self._note(least, said, key, " ".join(self.wants[each].text for each in run))
                return

    def _take_in_pieces(self, at: int) -> None:
        """The table may know as one name what the card has as two words, or has only in part."""
        token, is_used_whole = self._tokens[at], at in self.used
        least = Fit.SAME if is_used_whole else Fit.CLOSE
        spare = [
            word for word in token.text.split() if word != "of" and not self._take_piece(word, at, least)
        ]
        if spare and at in self.used and token.role is not Role.RELATION:
            name = self.wants[self.used[at]].text
            is_back_door_for_front = name in spare[1:] and self.used[at] - 1 not in self._said
            self._has_spare_words |= is_back_door_for_front or not is_used_whole
            self._doubt(least, token.text, name)

    def _take_piece(self, word: str, at: int, least: Fit) -> bool:
        said = Token(Role.UNKNOWN, singular(word), word)
        for index, want in enumerate(self.wants):
            is_open = index not in self._said and want.need is not Need.NONE
            if is_open and (fit := self._fit(want.key, said)) >= least:
                self._said.add(index)
                self.used[at] = index if want.need is Need.NAME else self.used.get(at, index)
                self._note(fit, said, want.key, want.text)
                return True
        return False

    def _note(self, fit: Fit, said: Token, key: str, wanted: str) -> None:
        self.reworded += [wanted] * (key not in (said.key, singular(said.text)))
        self._doubt(fit, said.text, wanted)

    def _doubt(self, fit: Fit, said: str, wanted: str) -> None:
        self.doubts += [f"{said} is close to {wanted}"] * (fit is Fit.CLOSE)
