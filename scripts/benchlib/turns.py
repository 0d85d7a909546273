"""Turn-taking in simulated rooms and virtual time: early replies, stopping, its own voice, a television."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

import numpy as np

from keeper.host.table import Line, Said
from keeper.language.expect import Expect, Kind
from keeper.language.intents import question as questions
from keeper.language.text import plain_words
from keeper.speech.audio import RATE, Audio
from keeper.storage.decks import builtin_deck
from keeper.tables.spoken.reply_queue import is_pause
from keeper.tables.understanding import interpreter
from scripts.benchlib import corpus
from tests.support.room import Acoustics
from tests.support.spoken_table import virtual_table

Speak = Callable[[str], Audio]

_ROOMS = 6
PLAYER_DB = -26  # and keeper is as loud at its own microphone
_YES_NO = (
    "Yes.|No.|That's right.|That's not right.|I don't think that's right.|No, that's wrong.|Yes, that's it."
    "|I wouldn't say that's correct.|Yeah, go on.|Not really.|No, thank you.|Yes please.|That isn't correct."
)
_NUMBERS = "Two.|Three.|I got four.|Five.|Six.|Just one.|Zero.|It's three."
_ASKING = {
    Kind.YES_NO: ("Is that what you said?", "Shall I explain the rules?", "Is the sheet right now?"),
    Kind.NUMBER: ("Ana, how many did you get?", "How many are playing?"),
    Kind.ENTRY: ("Covered. Tell me what was in the room.", "What should number two be?"),
}
_RULES = (
    "I read out six things in a room, and you try to remember each of them.",
    "To stop me, say keeper, stop. When you have finished, say keeper, finished.",
    "You get a point for the right thing, with its detail, in the right place.",
    "Is that what you said? Say yes or no.",
)
_PROGRAMME = (
    "Rain will spread from the west, and the wind will ease by the evening.",
    "She left a silver ring on the kitchen table, and never came back for it.",
    "Yes, that's right. The keeper dived to his left, and the match finished level.",
    "Put the mixture in a greased tin, and leave it on the top shelf for an hour.",
    "No. Police found a red bicycle behind the station, and want to hear from its owner.",
    "And there is a lovely old clock beside the window, which could fetch three hundred.",
)


def turns_table(voices: Sequence[str], seed: int, size: int) -> str:
    with corpus.speaking(voices, seed) as (say, _):

        def speak(text: str) -> Audio:
            return Audio(say(text), RATE)

        rows = [("Trial", "Result"), ("---", "---")]
        for title, quieter, early in (("after the chime", 0, False), ("early", 0, True), ("early", 15, True)):
            rows += [
                (
                    f"Replies {title}, {quieter} dB below the echo",
                    _replies(speak, Random(seed), size, quieter, early),
                )
            ]
        rows += [('"Keeper, stop"', _stopping(speak, Random(seed), size // 2))]
        rows += [
            ("Its own voice", _own_voice(Random(seed), size / 2)),
            ("A television", _television(speak, Random(seed), size / 6)),
        ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _rooms(chance: Random, count: int, decoding: float | None = 0.3) -> Iterator[Any]:
    """`count` turns, shared among some rooms."""
    for _ in range(_ROOMS):
        with virtual_table(some_acoustics(chance), decoding) as room:
            yield from [room] * max(1, count // _ROOMS)


def some_acoustics(chance: Random) -> Any:
    delay, distortion, ringing = (
        chance.uniform(0.03, 0.3),
        chance.uniform(0.01, 0.05),
        chance.uniform(0.3, 0.5),
    )
    return Acoustics(
        delay, PLAYER_DB, distortion, chance.uniform(-1e-4, 1e-4), ringing, seed=chance.getrandbits(30)
    )


def _replies(speak: Speak, chance: Random, count: int, quieter: float, early: bool) -> str:
    outcomes = Counter[str]()
    for room in _rooms(chance, count):
        kind = chance.choice([Kind.YES_NO, *_ASKING])
        words = {Kind.YES_NO: _YES_NO.split("|"), Kind.NUMBER: _NUMBERS.split("|")}.get(kind) or _entries()
        line, said = Line(chance.choice(_ASKING[kind]), after=0), chance.choice(words)
        ends = room.now() + 0.1 + room.voicing.recording([line]).seconds + room.acoustics.delay
        room.say(speak(said), ends + (-chance.uniform(0, 1) if early else 0.7), PLAYER_DB - quieter)
        room.table.say(line, wanted=is_pause)
        outcomes[_outcome(said, room.table.listen(_expect(kind), 3), kind)] += 1
        while room.table.listen(Expect(Kind.COMMAND), 1.5):
            pass
    return _counted(outcomes, "opposite")


def _stopping(speak: Speak, chance: Random, count: int) -> str:
    """Decoding takes as long as it really does."""
    waits = []
    for room in _rooms(chance, count, decoding=None):
        ended = room.say(speak("Keeper, stop."), room.now() + chance.uniform(0.5, 3), PLAYER_DB)
        stopped = room.table.say(*map(Line, _RULES[::2]), wanted=is_pause)
        room.table.wait(2, Expect(Kind.COMMAND), is_pause, Line("", reading=True))
        waits.append(stopped and room.sounds()[-1][1] + room.acoustics.delay - ended)
    timed = [wait for wait in waits if wait is not None]
    in_time = sum(wait <= 0.5 for wait in timed)
    return f"of {len(waits)}: {len(timed)} obeyed, {in_time} within 0.5 s; median {np.median(timed):.2f} s"


def _own_voice(chance: Random, minutes: float) -> str:
    """Now and then the volume changes or the laptop is moved."""
    inputs = 0
    for room in _rooms(chance, _ROOMS):
        while room.now() < minutes * 60 / _ROOMS:
            if chance.random() < 0.1:
                change = chance.choice(
                    [room.move_the_laptop, lambda room=room: room.turn_to(PLAYER_DB + chance.uniform(-8, 8))]
                )
                room.at(room.now() + chance.uniform(0, 3), change)
            room.screen.events.clear()
            lines = [Line(text) for text in chance.sample([*_RULES, *_entries()[:4]], 2)]
            inputs += room.table.say(*lines, wanted=lambda _: True) is not None
            inputs += room.table.listen(Expect(chance.choice([*_ASKING])), chance.uniform(0.5, 2)) is not None
            inputs += len(room.screen.values("caption")) > len(lines)
    return f"{inputs} inputs or interruptions in {minutes:.0f} minutes"


def _television(speak: Speak, chance: Random, minutes: float) -> str:
    programme, outcomes = [speak(text) for text in _PROGRAMME * 2], Counter[str]()
    with virtual_table(some_acoustics(chance), 0.3) as room:
        at = room.now()
        for turn in range(round(minutes * 6)):
            while at < room.now() + 30:
                at = room.say(chance.choice(programme), at, PLAYER_DB - 12, metres=3) + chance.uniform(
                    0.2, 0.9
                )
            room.table.say(*map(Line, _RULES[:3] if turn == 0 else ["Go on."]))
            said, begins = chance.choice(_entries()), room.now() + chance.uniform(1, 6)
            ends, until, replies = room.say(speak(said), begins, PLAYER_DB), room.now() + 9, []
            while heard := room.table.listen(Expect(Kind.ENTRY), max(0, until - room.now())):
                if begins < room.now() < ends + 3:
                    replies.append(heard)
                else:
                    outcomes["from the television"] += 1
            outcomes[_outcome(said, replies[0] if replies else None, Kind.ENTRY)] += 1
    return f"{minutes:.0f} minutes: {_counted(outcomes, 'from the television')}"


def _outcome(said: str, heard: Said | None, kind: Kind) -> str:
    meant, taken = _meaning(Said(said), kind), _meaning(heard, kind)
    if taken == meant:
        return "as meant"
    print(f"{said!r} was heard as {heard}", file=sys.stderr)
    return (
        "not taken"
        if taken is None
        else "opposite"
        if {str(meant), str(taken)} == {"yes", "no"}
        else "misheard"
    )


def _counted(outcomes: Counter[str], worst: str) -> str:
    return ", ".join(f"{outcomes[name]} {name}" for name in ("as meant", "not taken", "misheard", worst))


def _entries() -> list[str]:
    return [str(line) for scene in builtin_deck().scenes for line in scene.lines]


def _question(kind: Kind) -> questions.Question:
    return questions.yes_no() if kind is Kind.YES_NO else questions.number()


def _expect(kind: Kind) -> Expect:
    return Expect(kind) if kind is Kind.ENTRY else _question(kind).expect


def _meaning(heard: Said | None, kind: Kind) -> object:
    if heard is None or not heard.sure:
        return None
    if kind is Kind.ENTRY:
        return [word for word in plain_words(heard.text) if word not in ("a", "an", "the")]
    intent = interpreter().understand(heard.text, _question(kind), False).intent
    return intent and (intent.name if intent.number is None else intent.number)
