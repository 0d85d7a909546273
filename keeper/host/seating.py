"""Who is playing, what they are called, and how each of them answers."""

from collections.abc import Sequence
from dataclasses import replace

from keeper.games.setup import MOST_PLAYERS, Privacy, Seat, Way
from keeper.host.lobby import seat_guests
from keeper.host.reply import Reply
from keeper.host.talk import Talk
from keeper.host.views import Notice
from keeper.host.volunteered import ask_noting
from keeper.host.wishes import Wishes, numbered, read_names, unnamed
from keeper.language.intents import question as questions
from keeper.problem import Problem
from keeper.prose import listed

_PRIVACY = {
    "card-each": Privacy.CARD_EACH,
    "headset": Privacy.HEADSET,
    "together": None,
    "overheard": Privacy.OPEN,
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
    if wishes.count and least <= wishes.count <= most:
        return numbered(wishes.count)

    def read(reply: Reply) -> tuple[str, ...] | None:
        try:
            names = read_names(typed.words) if (typed := reply.says("names")) else ()
        except Problem as problem:
            talk.ask_again(str(problem))
        count = (counted.number if (counted := reply.says("head-count")) else len(names)) or 0
        return names or numbered(count) if least <= count <= most else None

    talk.table.show(
        Notice("How many players?", (f"{least} to {most}", "Or type their names, with commas between"))
    )
    question = (
        "How many players?" if talk.table.has_voice else "How many players? Or type their names, with commas."
    )
    return ask_noting(
        talk, wishes, question, questions.head_count(), read, f"Say a number from {least} to {most}."
    )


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
            way = talk.choose(f"{seats[open_seats[0]].name}, on paper or aloud?", ("on-paper", "aloud"))
            dictating = tuple(open_seats) if way.name == "aloud" else ()
    return tuple(
        replace(seat, way=Way.PAPER) if index in open_seats and index not in dictating else seat
        for index, seat in enumerate(seats)
    )


def _ask_who_dictates(talk: Talk, seats: Sequence[Seat], among: list[int]) -> tuple[int, ...]:
    def read(reply: Reply) -> tuple[int, ...] | None:
        speakers = reply.says("speakers")
        return tuple(seat for seat in speakers.players if seat in among) if speakers else None

    roster = [f"{index + 1}, {seats[index].name}" for index in among]
    own_names = any(seats[index].name != unnamed(index) for index in among)
    talk.say(
        f"The seats are {'; '.join(roster)}." if own_names else "Number yourselves clockwise, from player 1.",
        view=Notice("Who will speak their answers?", ("nobody", "everyone", "player two and player five")),
    )
    dictating = talk.ask(
        "Answers go on paper. Who would rather speak theirs? Say nobody, or player numbers.",
        replace(questions.choice("speakers"), players=tuple(seat.name for seat in seats)),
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
    choice = talk.choose(
        "You can have a card each, use a headset out of earshot, or play together. Or say carry on.",
        tuple(_PRIVACY),
        "Say a card each, headset, together, or carry on. To set up afresh, say keeper, go back.",
    )
    return _PRIVACY[choice.name]


def offer_names(talk: Talk, seats: Sequence[Seat]) -> None:
    """A spoken name cannot be spelt. With consent, each is kept as a sound and played back."""
    nameless = [seat.name for index, seat in enumerate(seats) if seat.name == unnamed(index)]
    if not talk.table.has_voice or len(seats) < 2 or not nameless:
        return
    talk.table.show(Notice("Names?", ("yes", "no")))
    if not talk.yes_or_no("Shall I use your names? I'd keep a clip of each until I'm switched off."):
        return
    for label in nameless:
        talk.table.forget_name(label)
        first = label == nameless[0]
        talk.say(
            f"{label}, say your name, or stay quiet to skip." if first else f"{label}?", view=Notice(label)
        )
        talk.table.record_name(label)
