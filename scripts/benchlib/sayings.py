"""What the synthetic players say, drawn from a seed, each with the label that it should earn."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from rapidfuzz.distance import Levenshtein

from keeper.games.deck import Deck
from keeper.games.memorandom import claims_of, full_deck
from keeper.games.recall import SceneLine
from keeper.games.shift import OBJECTS
from keeper.host.kit import make_judge
from keeper.language.intents.interpreter import set_command
from keeper.language.numbers import number_word
from keeper.storage.dictionary import EnglishDictionary

Case = dict[str, Any]

_SLOTS = ("detail", "object", "place")
_WORDINGS = (
    "{detail} {object} {relation} the {place}",
    "I think it was a {detail} {object} {relation} the {place}",
    "{relation} the {place} there was a {detail} {object}",
    "the {object} {relation} the {place} was {detail}",
    "erm, a {detail} {object}, and that was {relation} the {place}",
)
_RELATIONS = ("on", "in", "under", "behind", "beside")
_ROWS = (
    "{0}, {1}, {2}, {3}, {4}",
    "{0}, {1}, {2}, {3} and {4}",
    "one {0}, two {1}, three {2}, four {3}, five {4}",
    "shelf one is the {0}, then {1}, {2}, {3}, and the {4} is last",
    "the {2} is on three, the {0} is on one, {1} on two, {4} on five and {3} on four",
    "I think it's {0}, {1}, {4}, sorry, {2}, {3}, {4}",
)
_COMMANDS = (
    *("repeat", "pause", "finished", "undo", "help", "score") * 2,
    *("go on", "ready", "skip", "slower", "where are we", "say that again", "change two", "quit"),
)
_TABLE_TALK = (
    "The keeper said repeat, didn't it?",
    "Keep the score for us, would you?",
    "Keep her busy while I count.",
    "Peter, help me with this.",
    "He's finished already.",
    "She was our goal keeper for years.",
    "Deeper, please.",
    "People repeat themselves.",
    "Keep a pause between them.",
    "Keep it quiet.",
    "Is there any more squash?",
    "Paper, scissors, stone.",
    "Keep on going.",
    "Kipper for breakfast again?",
    "Help yourself to a biscuit.",
    "Finished!",
    "Sleeper trains are lovely.",
    "Keep up, slowcoach.",
)
_YES_OR_NO = {
    "yes": ("Yes.", "Yes please.", "Yeah.", "That's right."),
    "no": ("No.", "No thanks.", "Not quite."),
}
_NEITHER = ("Maybe.", "Snow.", "Guess.", "Who?", "Less.", "Pardon?", "Note.", "Chess.", "Nine.", "Sugar.")


class Sayings:
    def __init__(self, deck: Deck, chance: Random) -> None:
        self._deck, self._chance, self._judge = deck, chance, make_judge(deck)
        self._dictionary = EnglishDictionary()
        self._everyday = {slot: self._judge.everyday(f"{slot}s") for slot in _SLOTS}

    def cases(self, size: int) -> Iterator[Case]:
        """`size` right entries, and the other kinds in proportion."""
        kinds: list[tuple[Callable[[], Case], float]] = [
            (self._right, 1),
            (self._wrong, 0.8),
            (self._several, 0.08),
            (self._row, 0.35),
            (self._command, 0.35),
            (self._table_talk, 0.3),
            (self._short_reply, 0.35),
            (self._other_word, 0.12),
            (self._claim, 0.3),
            (self._cards, 0.3),
        ]
        for make, share in kinds:
            yield from (make() for _ in range(max(1, round(size * share))))

    def _right(self) -> Case:
        return self._entry(1, self._reworded)

    def _wrong(self) -> Case:
        return self._entry(
            0, self._chance.choice((self._near, self._near, self._recombined, self._misplaced))
        )

    def _entry(self, points: int, altered: Callable[[SceneLine], SceneLine]) -> Case:
        """The label is the judge's mark for the words as spoken, so only hearing is measured."""
        while True:
            scene = self._chance.choice(self._deck.scenes)
            line = altered(self._chance.choice(scene.lines))
            loosely = self._chance.choice(_WORDINGS).format(**vars(line))
            said = loosely if self._chance.random() < 0.35 else str(line)
            if self._judge.mark_sheet(scene, [said])[0].points == points:
                kind = "right" if points else "wrong"
                return {"kind": kind, "expect": "entry", "said": said, "card": scene.code, "points": points}

    def _reworded(self, line: SceneLine) -> SceneLine:
        slot = self._chance.choice(_SLOTS)
        others = self._judge.equivalents_of(getattr(line, slot), borderline=False)
        common = sorted(word for word in others if self._dictionary.uses(word) > 300)
        if not common or self._chance.random() < 0.6:
            return line
        return _with(line, slot, self._chance.choice(common))

    def _near(self, line: SceneLine) -> SceneLine:
        """One word gives way to an everyday word that differs from it by a single sound."""
        slot = self._chance.choice(_SLOTS)
        sounds = self._sounds(getattr(line, slot))
        near = [
            word for word in self._everyday[slot] if Levenshtein.distance(sounds, self._sounds(word)) == 1
        ]
        return _with(line, slot, self._chance.choice(near)) if sounds and near else line

    def _sounds(self, word: str) -> list[str]:
        return next(iter(self._dictionary.pronunciations(word)), "").split()

    def _recombined(self, line: SceneLine) -> SceneLine:
        slot, other = self._chance.choice(_SLOTS), self._chance.choice(self._deck.scenes).lines[0]
        word = self._chance.choice((getattr(other, slot), self._chance.choice(self._everyday[slot])))
        return _with(line, slot, word)

    def _misplaced(self, line: SceneLine) -> SceneLine:
        return replace(line, relation=self._chance.choice(_RELATIONS))

    def _several(self) -> Case:
        scene = self._chance.choice(self._deck.scenes)
        lines = self._chance.sample(scene.lines, self._chance.randint(2, len(scene.lines)))
        said = " ".join(map(str, lines))
        return {"kind": "several", "expect": "entry", "said": said, "card": scene.code, "points": len(lines)}

    def _row(self) -> Case:
        row: list[str | None] = [*self._chance.sample(OBJECTS, len(OBJECTS))]
        wording = self._chance.choice(_ROWS)
        if wording in _ROWS[:3] and self._chance.random() < 0.4:
            row[self._chance.randrange(len(row))] = self._chance.choice((None, *OBJECTS))
        said = wording.format(*(name or self._chance.choice(("blank", "skip")) for name in row))
        return {"kind": "row", "expect": "row", "said": said, "row": [name and name.upper() for name in row]}

    def _command(self) -> Case:
        said = f"Keeper, {self._chance.choice(_COMMANDS)}."
        command = set_command(said)
        return {
            "kind": "command",
            "expect": "command",
            "said": said,
            "value": command and command.name.replace("-", " "),
        }

    def _table_talk(self) -> Case:
        return {
            "kind": "table-talk",
            "expect": "command",
            "said": self._chance.choice(_TABLE_TALK),
            "value": None,
        }

    def _short_reply(self) -> Case:
        if self._chance.random() < 0.4:
            value = self._chance.choice(sorted(_YES_OR_NO))
            said = self._chance.choice(_YES_OR_NO[value])
            return {"kind": "short-reply", "expect": "yes-no", "said": said, "value": value}
        number = self._chance.randint(0, 12)
        said = self._chance.choice(("{}.", "{}.", "I got {}.", "{} of us.")).format(number_word(number))
        return {"kind": "short-reply", "expect": "number", "said": said, "value": number}

    def _other_word(self) -> Case:
        return {
            "kind": "other-word",
            "expect": "yes-no",
            "said": self._chance.choice(_NEITHER),
            "value": None,
        }

    def _claim(self) -> Case:
        size = self._chance.choice((2, 3, 3, 4))
        claim = str(self._chance.choice(claims_of(size)))
        said = self._chance.choice(("{}.", "I've got {}.", "{}, I think.")).format(claim)
        return {"kind": "claim", "expect": "claim", "said": said, "claim": claim, "size": size}

    def _cards(self) -> Case:
        cards = self._chance.sample(full_deck(), self._chance.randint(2, 4))
        said = ", ".join(card.spoken for card in cards)
        return {"kind": "cards", "expect": "cards", "said": said, "cards": [card.label for card in cards]}


def _with(line: SceneLine, slot: str, word: str) -> SceneLine:
    change: dict[str, Any] = {slot: word}
    return replace(line, **change)
