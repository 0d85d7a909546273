"""What a remark most resembles, among the examples. It stands behind the phrasings, for words that none has.

Each topic is a kernel ridge classifier. Likeness is partly of meaning, by a sentence encoder, and partly of
wording, which tells "louder" from "quieter" and serves alone when there is no encoder.
"""

import hashlib
import os
import tomllib
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from itertools import pairwise
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from keeper.language.numbers import number_word, value_of
from keeper.language.phrasings.remark import Remark

Vectors = NDArray[np.float32]
Fitted = Mapping[str, NDArray[Any]]
Keep = Callable[[str, str, Callable[[], Fitted]], Fitted]  # by name and version: what was kept, or made now

_PLAYERS_IN_EXAMPLES = ("Ana", "Ben", "Cal", "Dee")
_SHARPNESS = 2.0
_WORDING_SHARE = 0.3
_SMOOTHING = 0.15


class Encoder(Protocol):
    def encode(self, sentence: str) -> Vectors:
        """A unit vector."""


class Classifier:
    def __init__(self, topic: str, encoder: Encoder | None, keep: Keep) -> None:
        self._encoder = encoder
        self._use(keep(topic if encoder else f"{topic}-by-wording", version(), lambda: self._fit(topic)))

    def scores(self, remark: Remark) -> dict[str, float]:
        """About 1 for a label whose examples say the same, and about 0 for one that is nothing like it."""
        sentence = _sentence(remark)
        likeness = self._likeness(sentence, self._encoder.encode(sentence) if self._encoder else None)
        scores = (likeness @ self._fitted["weights"]).tolist()
        return dict(zip(self._fitted["labels"].tolist(), scores, strict=True))

    def closeness(self, one: str, other: str) -> float | None:
        """In meaning, up to 1. None if there is no encoder to say."""
        return float(self._encoder.encode(one) @ self._encoder.encode(other)) if self._encoder else None

    def _use(self, fitted: Fitted) -> None:
        self._fitted = fitted
        self._places = {feature: at for at, feature in enumerate(str(fitted["features"]).split("\n"))}

    def _fit(self, topic: str) -> Fitted:
        lines = examples_of(topic)
        examples = {_sentence(Remark.of(line, _PLAYERS_IN_EXAMPLES)): label for line, label in lines}
        labels = sorted(set(examples.values()))
        with ThreadPoolExecutor(os.cpu_count()) as cores:
            vectors = np.array(list(cores.map(self._encoder.encode, examples)) if self._encoder else [])
        self._use({**_index(list(examples)), "vectors": vectors, "labels": np.array(labels)})
        likeness = np.zeros((len(examples), len(examples)))
        for at, sentence in enumerate(examples):
            likeness[at] = self._likeness(sentence, vectors[at] if self._encoder else None)
            likeness[at, at] += _SMOOTHING
        wanted = np.array([[label == each for each in labels] for label in examples.values()], float)
        return {**self._fitted, "weights": np.linalg.solve(likeness, wanted).astype(np.float32)}

    def _likeness(self, sentence: str, vector: Vectors | None) -> Vectors:
        by_wording = self._by_wording(sentence)
        if vector is None:
            return by_wording
        by_meaning = np.exp(_SHARPNESS * (self._fitted["vectors"] @ vector - 1))
        mixed: Vectors = (1 - _WORDING_SHARE) * by_meaning + _WORDING_SHARE * by_wording
        return mixed

    def _by_wording(self, sentence: str) -> Vectors:
        """The cosine with each example, as bags of words, pairs and stems in which rare ones count more."""
        starts, holders, lengths = (self._fitted[name] for name in ("starts", "holders", "lengths"))
        row, own_length = np.zeros(len(lengths), np.float32), 0.0
        for feature in _features(sentence):
            at = self._places.get(feature)
            sharing = holders[:0] if at is None else holders[starts[at] : starts[at + 1]]
            weight = _weight(len(sharing), len(lengths))
            row[sharing] += weight
            own_length += weight
        return np.asarray(row / np.sqrt(lengths * own_length), np.float32)


def examples_of(topic: str) -> list[tuple[str, str]]:
    """Each line with its label. A topic may borrow another's examples, under a label of its own."""
    own = tomllib.loads((files(__package__) / "examples" / f"{topic}.toml").read_text(encoding="utf-8"))
    examples = []
    for loan in own.pop("borrows", ()):
        lent = [pair for pair in examples_of(loan["from"]) if pair[1] not in loan.get("but", ())]
        examples += [(line, loan.get("as", label)) for line, label in lent[:: loan.get("every", 1)]]
    return examples + [(line, label) for label, lines in own.items() for line in lines.strip().splitlines()]


def _index(sentences: Sequence[str]) -> Fitted:
    """For each feature, the examples that hold it."""
    holders = defaultdict(list)
    for at, sentence in enumerate(sentences):
        for feature in _features(sentence):
            holders[feature].append(at)
    lengths = [sum(_weight(len(holders[each]), len(sentences)) for each in _features(s)) for s in sentences]
    return {
        "features": np.array("\n".join(holders)),
        "starts": np.cumsum([0, *map(len, holders.values())]),
        "holders": np.concatenate(list(holders.values())),
        "lengths": np.array(lengths, np.float32),
    }


def _weight(uses: int, examples: int) -> float:
    return float(np.log((examples + 1) / (uses + 1)) ** 2)


def _sentence(remark: Remark) -> str:
    """Who is named, and whether a number is in digits, make no difference to what is meant."""
    words = [number_word(int(word)) if word.isdigit() and value_of(word) else word for word in remark.words]
    for player in reversed(remark.named):
        words[player.start : player.end] = ["ben"]
    return " ".join(words)


def _features(sentence: str) -> list[str]:
    words = sentence.split()
    pairs = map(" ".join, pairwise(["^", *words, "$"]))
    return list(dict.fromkeys([*words, *pairs, *(f"{word[:4]}-" for word in words)]))


def version() -> str:
    package = files(__package__)
    sources = [*sorted((package / "examples").iterdir(), key=str), package / "guessing.py"]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
