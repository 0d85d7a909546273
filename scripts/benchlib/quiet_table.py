"""Questions put to a table in babble: whether keeper hears a reply from nobody, or loses a first word."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from keeper.host.table import Line
from keeper.language.dictation.turn import READ_BACK, Turn
from keeper.language.expect import Expect
from keeper.language.intents import question as questions
from keeper.language.rows import row_sheet
from keeper.language.text import plain_words
from keeper.speech.audio import RATE, Audio, Samples, decibels, read_audio
from keeper.speech.recognisers.whisper.tokens import as_spoken
from keeper.tables.spoken.reply_queue import is_pause
from scripts.benchlib import corpus
from scripts.benchlib.turns import PLAYER_DB, some_acoustics
from tests.support.spoken_table import virtual_table

_BABBLE_BELOW_DB, _TALKERS, _QUESTIONS_A_ROOM = 25, 4, 20
_SHEET, _READ_BACK = (questions.sheet(turn, row_sheet).expect for turn in (Turn(), Turn().then(READ_BACK)))
# What keeper says, what it expects, and replies whose first word is short or stands apart.
_EXCHANGES = (
    (
        ("2, a glass marble on the path.", "Is that what you said?"),
        _READ_BACK,
        ("No, I said the button was on the fence.", "Yes, that's it.", "Wait, I have one more."),
    ),
    (
        ("Covered.", "Your answers? Tell me when you've finished."),
        _SHEET,
        ("Hang on, I asked about the spoon.", "Okay. A tiny drum on the chair.", "There was a red kite."),
    ),
    (
        ("Shall I explain the rules?",),
        questions.yes_no().expect,
        ("No, thank you.", "Yes please.", "Not really.", "Sure, go on.", "Please do."),
    ),
    (
        ("Score for Ben?",),
        questions.number().expect,
        ("Three, I think.", "He got four.", "Just one.", "Six out of six."),
    ),
)


def quiet_table(voices: Sequence[str], seed: int, size: int, babble: Path) -> str:
    """`babble` is a folder of recordings of people talking."""
    chance = Random(seed)
    talk = [read_audio(path).at_rate(RATE).samples for path in sorted(babble.iterdir()) if path.is_file()]
    from_nobody, firsts = 0, Counter[str]()
    with corpus.speaking(voices, seed) as (say, _):
        for room in _rooms(chance, talk, size):
            lines, expect, _ = chance.choice(_EXCHANGES)
            heard = _ask(room, lines, expect, 4)
            from_nobody += bool(heard)
            if heard:
                print(f"Nobody was heard as {heard}", file=sys.stderr)
            lines, expect, replies = chance.choice(_EXCHANGES)
            said, late = chance.choice(replies), chance.uniform(0, 1)
            reply = Audio(say(said), RATE)
            ends = room.now() + 0.1 + room.voicing.recording([*map(Line, lines)]).seconds
            room.say(reply, ends + room.acoustics.delay + late, PLAYER_DB)
            heard = _ask(room, lines, expect, late + reply.seconds + 1)
            firsts[first := _first_word(said, heard)] += 1
            if first != "right":
                print(f"{first}: {said!r}, {late:.2f} s late, was heard as {heard}", file=sys.stderr)
    rows = [("Trial", "Result"), ("---", "---")]
    rows += [("Questions that drew a reply from nobody", f"{from_nobody} of {size}")]
    outcomes = ", ".join(f"{firsts[name]} {name}" for name in ("right", "misheard", "lost"))
    rows += [("The first words of replies that began within a second", outcomes)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _first_word(said: str, heard: list[str]) -> str:
    meant, taken = ([*map(as_spoken, plain_words(text))] for text in (said, " ".join(heard)))
    if taken[:1] == meant[:1]:
        return "right"
    return "lost" if not taken or taken[0] in meant[1:] else "misheard"


def _ask(room: Any, lines: Sequence[str], expect: Expect, seconds: float) -> list[str]:
    room.table.say(Line(lines[0], after=0), *map(Line, lines[1:]), wanted=is_pause)
    until, heard = room.now() + seconds, []
    while each := room.table.listen(expect, max(0, until - room.now())):
        heard.append(each.text)
    return heard


def _rooms(chance: Random, talk: list[Samples], count: int) -> Iterator[Any]:
    for first in range(0, count, _QUESTIONS_A_ROOM):
        with virtual_table(some_acoustics(chance), decoding=0.3) as room:
            babbles_until = room.now()
            for _ in range(min(_QUESTIONS_A_ROOM, count - first)):
                while babbles_until < room.now() + 30:
                    murmur = _murmur(chance, talk)
                    babbles_until = room.say(murmur, babbles_until, PLAYER_DB - _BABBLE_BELOW_DB, metres=2.5)
                yield room


def _murmur(chance: Random, talk: list[Samples], seconds: int = 15) -> Audio:
    def talker() -> Samples:
        levelled = [each * 10 ** (-decibels(each) / 20) for each in chance.choices(talk, k=seconds)]
        return np.resize(np.concatenate(levelled), seconds * RATE)

    return Audio(np.sum([talker() for _ in range(_TALKERS)], axis=0, dtype=np.float32), RATE)
