"""`keeper hear`: what a game would hear in recordings."""

import argparse
import json
import sys
import time
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from keeper.host.kit import make_judge
from keeper.language.expect import Expect, Kind
from keeper.language.intents import question as questions
from keeper.language.intents.likeness import CANNOT
from keeper.language.judge import Judge
from keeper.language.wordings import alternatives
from keeper.problem import Problem
from keeper.storage.decks import chosen_deck
from keeper.storage.files import decode
from keeper.tables.understanding import interpreter

if TYPE_CHECKING:
    from keeper.speech.audio import Audio
    from keeper.tables.ears import Ears

_TURNS = ("sheet", "shelves")
_KINDS = [*(kind.value for kind in Kind if kind not in (Kind.CHOICE, Kind.WISHES)), *_TURNS]
_LONGEST_TURN = 600  # seconds
_QUESTIONS = {
    Kind.COMMAND: questions.commands("turn"),
    Kind.NUMBER: questions.number(),
    Kind.YES_NO: questions.yes_no(),
}
_LARGEST_WORD_LIST = 1_000_000  # bytes
_LONGEST_PHRASE = 80


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "audio", nargs="+", metavar="AUDIO", help="WAV, FLAC, Ogg or MP3: a minute at most, or ten for a turn"
    )
    parser.add_argument(
        "--expect",
        choices=_KINDS,
        default=Kind.ENTRY.value,
        help="one reply, or a whole turn (default: entry)",
    )
    parser.add_argument("--together", action="store_true", help="several people share the sheet")
    parser.add_argument("--words", type=Path, metavar="FILE", help="more vocabulary, one word a line")
    parser.add_argument("--deck", type=Path, metavar="FILE", help="lean towards your own deck's words")
    parser.add_argument(
        "--recogniser",
        metavar="NAME",
        help="whisper-base (the default), whisper-small, vosk, or a model's folder",
    )


def run(options: argparse.Namespace) -> int:
    """One line for each recording, in order. A bad one gives "error", and the rest go on."""
    from keeper.speech.audio import LONGEST_SECONDS, read_audio
    from keeper.speech.recognisers.choice import models_needed
    from keeper.tables.ears import open_ears

    models_needed(options.recogniser)  # a wrong name is refused before any file is read
    deck, words = chosen_deck(options.deck), read_words(options.words) if options.words else []
    is_a_turn, judge = options.expect in _TURNS, make_judge(deck)
    # Loaded for the first good recording, so that a bad one is refused at once.
    loaded_ears = cache(lambda: open_ears(deck, options.recogniser, words))
    status = 0
    for path in options.audio:
        try:
            audio = read_audio(path, _LONGEST_TURN if is_a_turn else LONGEST_SECONDS)
        except Problem as problem:
            print(f"keeper: {problem}", file=sys.stderr)
            if len(options.audio) > 1:
                print(json.dumps({"file": path, "error": str(problem)}), flush=True)
            status = 1
            continue
        ears = loaded_ears()
        started = time.perf_counter()
        result = (
            _turn(audio, ears, judge, options) if is_a_turn else _reply(audio, ears, Kind(options.expect))
        )
        seconds = round(time.perf_counter() - started, 3)
        print(json.dumps({"file": path, **result, "seconds": seconds}), flush=True)
    return status


def _reply(audio: "Audio", ears: "Ears", kind: Kind) -> dict[str, object]:
    heard = ears.hear(audio, Expect(kind))
    others = alternatives(heard.wordings)
    return {"heard": heard.text, "sure": heard.sure, "alternatives": others, **meaning(heard.text, kind)}


def _turn(audio: "Audio", ears: "Ears", judge: Judge, options: argparse.Namespace) -> dict[str, object]:
    from keeper.tables.recorded import hear_a_turn

    shelves = options.expect == "shelves"
    turn = hear_a_turn(audio, ears, judge, shelves, options.together)
    sheet = [name.upper() or None for name in turn.sheet] if shelves else turn.sheet
    return {
        "heard": " / ".join(turn.pieces),
        "sheet": sheet,
        "finished": turn.finished,
        "broke_in": turn.broke_in,
    }


def meaning(text: str, kind: Kind) -> dict[str, str | int | None]:
    """The "value" of a reply to a closed question."""
    if kind not in _QUESTIONS:
        return {}
    intent = interpreter().understand(text, _QUESTIONS[kind]).intent
    if intent is None or intent.name == CANNOT:
        return {"value": None}
    if kind is Kind.COMMAND:
        return {"value": "quit" if intent.name == "end-game" else intent.name.replace("-", " ")}
    if intent.name == "number":
        return {"value": intent.number}
    return {"value": intent.name if kind is Kind.YES_NO and intent.name in ("yes", "no") else None}


def read_words(path: Path) -> list[str]:
    cure = "Give a text file with one word a line."
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_WORD_LIST + 1)
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}. {cure}") from error
    if len(content) > _LARGEST_WORD_LIST:
        raise Problem(f"{path} is larger than a megabyte. Keep only the words that players will say.")
    lines = [" ".join(line.split()) for line in decode(content).splitlines()]
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_PHRASE or "\0" in line:
            raise Problem(f"Line {number} of {path} is not a word. {cure}")
    words = [line for line in lines if any(map(str.isalnum, line)) and not line.startswith("#")]
    if not words:
        raise Problem(f"{path} has no words in it. {cure}")
    return words
