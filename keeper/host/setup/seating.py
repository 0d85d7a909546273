"""Who is playing, what they are called, and how each of them answers."""

from collections.abc import Sequence
from dataclasses import replace

from keeper.games.setup import MOST_PLAYERS, Privacy, Seat, Setup, Way
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import Talk
from keeper.host.phones import Guest, Phones
from keeper.host.setup.choices import SetupChoices, ask_noting, numbered, read_names, unnamed
from keeper.host.views import Notice
from keeper.language.intents import question as questions
from keeper.language.intents.question import Choice, Intent
from keeper.problem import Problem
from keeper.prose import counted, listed

_PRIVACY = {
    "card-each": Privacy.CARD_EACH,
    "headset": Privacy.HEADSET,
    "together": None,
    "overheard": Privacy.OPEN,
}

_INVITATION = "To answer by phone, scan the code and give your name. When all are in, say keeper, ready."


def ask_seats(
    talk: Talk, choices: SetupChoices, least: int = 1, most: int = MOST_PLAYERS
) -> tuple[Seat, ...]:
    """Seats with phones come back as such, and the others as answering by voice."""
    if choices.seats and least <= sum(seat.gone_from is None for seat in choices.seats) <= most:
        return choices.seats
    if choices.names and not (
        len(choices.names) <= most and (talk.table.phones or len(choices.names) >= least)
    ):
        raise Problem(f"This game takes {least} to {most} players, not {len(choices.names)}.")
    if talk.table.phones:
        choices.asked = True
        return seat_guests(talk, talk.table.phones, choices, least, most)
    return tuple(map(Seat, choices.names or _ask_names(talk, choices, least, most)))


def _ask_names(talk: Talk, choices: SetupChoices, least: int, most: int) -> tuple[str, ...]:
    if choices.count and least <= choices.count <= most:
        return numbered(choices.count)

    def read(reply: Reply) -> tuple[str, ...] | None:
        try:
            names = read_names(typed.words) if (typed := reply.says("names")) else ()
        except Problem as problem:
            talk.ask_again(str(problem))
        count = (counted.number if (counted := reply.says("head-count")) else len(names)) or 0
        return names or numbered(count) if least <= count <= most else None

    talk.table.show(
        Notice(
            "How many players?", (f"{least} to {most}", "Or type their names, with commas between"), asks=True
        )
    )
    question = (
        "How many players?" if talk.table.has_voice else "How many players? Or type their names, with commas."
    )
    counts = questions.head_count().offering(*questions.numbers(least, most, "head-count"))
    return ask_noting(talk, choices, question, counts, read, f"Say a number from {least} to {most}.")


def ask_ways(talk: Talk, choices: SetupChoices, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Competitors write unless they ask to speak, since a spoken answer is overheard."""
    open_seats = [index for index, seat in enumerate(seats) if seat.way is not Way.PHONE]
    dictating = choices.dictating
    if not open_seats or (dictating is None and (choices.coop or len(seats) == 1)):
        return seats
    if dictating is None:
        choices.asked = True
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
        view=Notice(
            "Who will speak their answers?", ("nobody", "everyone", "player two and player five"), asks=True
        ),
    )
    question = questions.choice("speakers").offering(
        Choice("Nobody", Intent("speakers")),
        Choice("Everyone", Intent("speakers", players=tuple(among))),
        *(Choice(seats[seat].name, Intent("speakers", players=(seat,)), several=True) for seat in among),
    )
    dictating = talk.ask(
        "Answers go on paper. Who would rather speak theirs? Say nobody, or player numbers.",
        replace(question, players=tuple(seat.name for seat in seats)),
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
            asks=True,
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
    talk.table.show(Notice("Names?", ("yes", "no"), asks=True))
    if not talk.yes_or_no("Shall I use your names? I'd keep a clip of each until I'm switched off.", "offer"):
        return
    for label in nameless:
        talk.table.forget_name(label)
        first = label == nameless[0]
        talk.say(
            f"{label}, say your name, or stay quiet to skip." if first else f"{label}?", view=Notice(label)
        )
        talk.table.record_name(label)


def seat_guests(talk: Talk, phones: Phones, choices: SetupChoices, least: int, most: int) -> tuple[Seat, ...]:
    """Some of the players who are already known may join by phone."""
    names = choices.names
    if len(names) < least:
        talk.onlookers.clear()
    while True:
        _wait_for_guests(talk, phones, names, choices.same_players)
        guests = [guest for guest in phones.guests() if guest.id not in talk.onlookers]
        seats = _match(names, guests, choices.same_players)[:most]
        if not names and len(seats) < most:
            fewest = max(0, least - len(seats))
            without = talk.ask_number("How many are playing without a phone?", fewest, most - len(seats))
            seats += [Seat(unnamed(index)) for index in range(len(seats), len(seats) + without)]
        if len(seats) >= least:
            break
        talk.say(f"This game needs {counted(least, 'player')}.")
    seated = {seat.guest for seat in seats}
    talk.say(*(f"Welcome, {seat.name}." for seat in seats[len(names) :] if choices.same_players))
    for guest in guests:
        phones.hand(
            guest.id, None if guest.id in seated else Notice("The table is full", ("You can watch.",))
        )
    return tuple(seats)


def welcome_back(talk: Talk, setup: Setup, number: int = 1) -> tuple[Seat, ...]:
    """Seats from an earlier launch, in this round. Whoever had a phone and has none now answers by voice."""
    phones, seats = talk.table.phones, setup.seats
    held = (seat for seat in seats if seat.guest and (seat.gone_from is None or seat.gone_from > number))
    expected = tuple(Guest(seat.guest, seat.name, present=False) for seat in held)
    needed = [seat.name for seat in seats if seat.way is Way.PHONE and seat.gone_from is None]
    if not any(seat.guest for seat in seats):
        return tuple(seats)
    if phones is None:
        talk.say(f"Without phones, {listed(needed)} will answer aloud." * bool(needed))
        return tuple(
            replace(seat, guest="", way=Way.VOICE if seat.way is Way.PHONE else seat.way) for seat in seats
        )
    phones.expect_back(expected, guarded=bool(setup.house.get("keeper_deals")))
    if needed:
        with talk.buttons.in_a_game(lambda: frozenset(guest.id for guest in expected)):
            _wait_for_guests(talk, phones, needed, names_are_owned=True)
    ids = {guest.name.casefold(): guest.id for guest in phones.guests()}
    return tuple(
        replace(seat, guest=ids.get(seat.name.casefold(), seat.guest)) if seat.guest else seat
        for seat in seats
    )


def _wait_for_guests(talk: Talk, phones: Phones, names: Sequence[str], names_are_owned: bool) -> None:
    def all_in() -> bool:
        talk.table.show(phones.invitation())
        here = [guest for guest in phones.guests() if guest.present]
        seats = _match(names, here, names_are_owned)
        return bool(names) and all(seat.guest for seat in seats[: len(names)])

    with talk.moment("We are waiting for phones to join.", _INVITATION):
        if not all_in():
            everyone = Choice("Everyone is in", Intent("ready"))
            talk.until("ready", "finished", "continue", done=all_in, choices=[everyone], prompt=_INVITATION)


def _match(names: Sequence[str], guests: Sequence[Guest], names_are_owned: bool) -> list[Seat]:
    """A guest takes the seat of that name, or else a numbered one that nobody owns, or else a new one."""
    seats = [Seat(name) for name in names]
    by_name = {name.casefold(): index for index, name in enumerate(names)}
    taken = {by_name.get(guest.name.casefold()) for guest in guests}
    free = [index for index, name in enumerate(names) if name == unnamed(index) and index not in taken]
    free = [] if names_are_owned else free
    for guest in guests:
        index = by_name.get(guest.name.casefold())
        if index is None:
            index = free.pop(0) if free else len(seats)
        seats[index : index + 1] = [Seat(guest.name, Way.PHONE, guest.id)]
    return seats
