"""Who is playing, what they are called, and how each of them answers."""

import re
from collections.abc import Sequence
from dataclasses import replace

from keeper.games.setup import MOST_PLAYERS, Privacy, Seat, Way
from keeper.host.lobby import seat_guests
from keeper.host.reply import Reply
from keeper.host.talk import Talk
from keeper.host.views import Notice
from keeper.host.wishes import Wishes, numbered, read_names, unnamed
from keeper.language.expect import Expect, Kind
from keeper.language.replies import NUMBER_PHRASES, number_word, read_choice, read_number
from keeper.language.seats import read_speakers
from keeper.problem import Problem
from keeper.prose import listed

_ALONE = ("just me", "only me", "solo", "alone", "on my own", "by myself")
_ANSWERS = ("nobody", "no one", "none of us", "we'll all write", "everyone", "everybody", "all of us")
_NOT_NAMES = re.compile(r"\b(me|my|us|i|we)\b", re.IGNORECASE)
_PRIVACY = {
    Privacy.CARD_EACH: ("a card each", "card each", "separate cards"),
    Privacy.HEADSET: ("headset", "out of earshot"),
    None: ("together", "co-op"),
    Privacy.OPEN: ("carry on", "we don't mind", "never mind", "that's fine", "go on"),
}


def ask_seats(talk: Talk, wishes: Wishes, least: int = 1, most: int = MOST_PLAYERS) -> tuple[Seat, ...]:
    """Seats with phones come back as such, and the others as answering by voice."""
    if wishes.names and not (len(wishes.names) <= most and (talk.table.phones or len(wishes.names) >= least)):
        raise Problem(f"This game takes {least} to {most} players, not {len(wishes.names)}.")
    if talk.table.phones:
        wishes.asked = True
        return seat_guests(talk, talk.table.phones, wishes.names, least, most)
    return tuple(map(Seat, wishes.names or _ask_names(talk, wishes, least, most)))


def _ask_names(talk: Talk, wishes: Wishes, least: int, most: int) -> tuple[str, ...]:
    hint = f"Say a number from {least} to {most}."

    def read(reply: Reply) -> tuple[str, ...] | None:
        count = 1 if read_choice(reply.text, {1: _ALONE}) else read_number(reply.text)
        if (
            count is None
            and reply.heard.typed
            and re.search(r",| and ", reply.text)
            and not _NOT_NAMES.search(reply.text)
        ):
            try:
                names = read_names(reply.text.replace(" and ", ","))
            except Problem as problem:
                talk.say(str(problem))
                return None
            return names if least <= len(names) <= most else None
        return numbered(count) if count is not None and least <= count <= most else None

    wishes.asked = True
    talk.table.show(
        Notice("How many players?", (f"{least} to {most}", "Or type their names, with commas between"))
    )
    question = (
        "How many players?" if talk.table.has_voice else "How many players? Or type their names, with commas."
    )
    return talk.ask(question, Expect(Kind.NUMBER, _ALONE), read, hint)


def ask_ways(talk: Talk, wishes: Wishes, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Competitors write unless they ask to speak, since a spoken answer is overheard."""
    open_seats = [index for index, seat in enumerate(seats) if seat.way is not Way.PHONE]
    dictating = wishes.dictating
    if not open_seats or (dictating is None and (wishes.coop or len(seats) == 1)):
        return seats
    if dictating is None:
        wishes.asked = True
        if len(open_seats) > 1:
            dictating = _ask_who_dictates(talk, seats, open_seats)
        else:
            ways = {(): ("paper", "write", "writing"), tuple(open_seats): ("aloud", "speak", "out loud")}
            dictating = talk.choose(f"{seats[open_seats[0]].name}, on paper or aloud?", ways)
    return tuple(
        replace(seat, way=Way.PAPER) if index in open_seats and index not in dictating else seat
        for index, seat in enumerate(seats)
    )


def _ask_who_dictates(talk: Talk, seats: Sequence[Seat], among: list[int]) -> tuple[int, ...]:
    def read(reply: Reply) -> tuple[int, ...] | None:
        return read_speakers(reply.text, {seat: seats[seat].name for seat in among})

    roster = [f"{index + 1}, {seats[index].name}" for index in among]
    own_names = any(seats[index].name != unnamed(index) for index in among)
    talk.say(
        f"The seats are {'; '.join(roster)}." if own_names else "Number yourselves clockwise, from player 1.",
        view=Notice("Who will speak their answers?", ("nobody", "everyone", "player two and player five")),
    )
    players = [f"player {number_word(seat + 1)}" for seat in among]
    pairs = [
        f"{first} and {number_word(seat + 1)}" for i, first in enumerate(players) for seat in among[i + 1 :]
    ]
    dictating = talk.ask(
        "Answers go on paper. Who would rather speak theirs? Say nobody, or player numbers.",
        Expect(Kind.CHOICE, (*_ANSWERS, *players, *pairs, *NUMBER_PHRASES[1:])),
        read,
        "Say nobody, everyone, or player numbers, such as player two.",
    )
    speakers = (
        "Everyone" if len(dictating) == len(among) else listed([seats[seat].name for seat in dictating])
    )
    talk.say(f"{speakers} will speak." if dictating else "")
    return dictating


def ask_privacy(talk: Talk, seats: Sequence[Seat]) -> Privacy | None:
    """None means that they would rather play together."""
    if sum(seat.way is Way.VOICE for seat in seats) < 2:
        return Privacy.OPEN
    talk.say(
        "Those who speak would overhear each other.",
        view=Notice(
            "Keeping it fair",
            (
                "a card each",
                "headset",
                "together",
                "carry on",
                "Or start keeper with --phones for private sheets",
            ),
        ),
    )
    # ask() reads None as "not understood", so the choices are wrapped.
    (privacy,) = talk.choose(
        "You can have a card each, use a headset out of earshot, or play together. Or say carry on.",
        {(choice,): phrases for choice, phrases in _PRIVACY.items()},
        "Say a card each, headset, together, or carry on. To set up afresh, say keeper, go back.",
    )
    return privacy


def offer_names(talk: Talk, seats: Sequence[Seat]) -> None:
    """Names are never recognised. With consent, each is kept as a sound and played back."""
    nameless = [seat.name for index, seat in enumerate(seats) if seat.name == unnamed(index)]
    if not talk.table.has_voice or len(seats) < 2 or not nameless:
        return
    talk.table.show(Notice("Names?", ("yes", "no")))
    if not talk.confirm("Shall I use your names? I'd keep a clip of each until I'm switched off."):
        return
    for label in nameless:
        talk.table.forget_name(label)
        first = label == nameless[0]
        talk.say(
            f"{label}, say your name, or stay quiet to skip." if first else f"{label}?", view=Notice(label)
        )
        talk.table.record_name(label)
