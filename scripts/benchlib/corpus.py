"""A folder of labelled recordings: clips, and a manifest.jsonl with one line for each."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random

import numpy as np
from rich.console import Console
from rich.progress import track

from keeper.games.deck import Deck
from keeper.language.expect import Kind
from keeper.problem import Problem
from keeper.speech.audio import Audio, Samples, write_wav
from keeper.speech.voices.voice import Voice, open_voice
from keeper.storage.files import decode
from scripts.benchlib.rooms import RATE, ROOMS, recorded
from scripts.benchlib.sayings import Case, Sayings

VOICES = ("piper-john", "piper-ljspeech", "piper-cori")
MANIFEST = "manifest.jsonl"
_PATIENCE = 120.0  # seconds; nobody is waiting for these lines
_LABELS = ("points", "row", "value", "phrases", "claim", "cards")
_CHATTER = (
    "We took the long way round because the bridge was shut for the whole of the summer.",
    "If the weather holds I might get the beans planted before my brother comes to stay.",
    "Nobody told me that the shop had moved, so I stood outside for half an hour.",
)


def build(folder: Path, deck: Deck, seed: int, size: int, voice_names: Sequence[str] = VOICES) -> None:
    """Every saying is spoken once, and recorded in each room."""
    chance, noise = Random(seed), np.random.default_rng(seed)
    (folder / "clips").mkdir(parents=True, exist_ok=True)
    cases = []
    with _voices(voice_names) as voices:
        chatter = _chatter(voices, chance)
        sayings = list(Sayings(deck, chance).cases(size))
        for number, saying in enumerate(track(sayings, "Speaking", console=Console(stderr=True))):
            voice = chance.choice(voice_names)
            speech = _spoken(voices[voice], saying["said"], chance)
            for room in ROOMS:
                file = f"clips/{number:04}-{room}.wav"
                write_wav(folder / file, Audio(recorded(speech, room, chatter, noise), RATE))
                cases.append({"file": file, "room": room, "voice": voice, **saying})
    # Written last: a folder with a manifest is a whole corpus.
    (folder / MANIFEST).write_text("".join(f"{json.dumps(case)}\n" for case in cases), encoding="utf-8")


@contextmanager
def speaking(names: Sequence[str], seed: int) -> Iterator[tuple[Callable[[str], Samples], list[Samples]]]:
    """A function that says a text in one of these voices, and some chatter for the background."""
    chance = Random(seed)
    with _voices(names) as voices:
        yield lambda text: _spoken(voices[chance.choice(names)], text, chance), _chatter(voices, chance)


@contextmanager
def _voices(names: Sequence[str]) -> Iterator[dict[str, Voice]]:
    with ExitStack() as stack:
        voices = {name: stack.enter_context(closing(open_voice(name))) for name in names}
        for each in voices.values():
            each.patience = _PATIENCE
        yield voices


def _chatter(voices: dict[str, Voice], chance: Random) -> list[Samples]:
    return [_spoken(voices[chance.choice(list(voices))], text, chance) for text in _CHATTER]


def read(folder: Path) -> list[Case]:
    path = folder / MANIFEST
    try:
        lines = decode(path.read_bytes()).splitlines()
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}. docs/hearing.md describes it.") from error
    cases = [_case(line, f"Line {number} of {path}") for number, line in enumerate(lines, 1) if line.strip()]
    if not cases:
        raise Problem(f"{path} lists no recordings. docs/hearing.md describes it.")
    return cases


def _case(line: str, where: str) -> Case:
    try:
        case: Case = {"room": "any", **json.loads(line)}
    except (ValueError, TypeError) as error:
        raise Problem(f"{where} is not a JSON object. docs/hearing.md describes it.") from error
    if not isinstance(case.get("file"), str) or case.get("expect") not in list(Kind):
        raise Problem(f'{where} needs a "file", and an "expect" that `keeper hear` takes.')
    if not any(label in case for label in _LABELS) or ("points" in case and "card" not in case):
        raise Problem(f'{where} needs a label: "card" and "points", or one of {", ".join(_LABELS[1:])}.')
    return case


def _spoken(voice: Voice, text: str, chance: Random) -> Samples:
    """Played a little fast or slow, which makes a taller or shorter speaker of the same voice."""
    stature = chance.uniform(0.92, 1.08)
    audio = voice.render(text, chance.uniform(0.85, 1.05) / stature)
    return Audio(audio.samples, round(audio.rate * stature)).at_rate(RATE).samples
