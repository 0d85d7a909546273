"""Setting up either of the games in which a card is read aloud."""

from dataclasses import replace
from random import Random

from keeper.games.setup import GameName, Privacy, Setup, usual_rounds
from keeper.host.options import agreed, together
from keeper.host.seating import ask_privacy, ask_seats, ask_ways, offer_names
from keeper.host.talk import Talk
from keeper.host.views import Notice
from keeper.host.volunteered import ask_noting
from keeper.host.wishes import Wishes, numbered
from keeper.language.intents import question as questions
from keeper.problem import Problem
from keeper.prose import listed


def set_up_card_game(talk: Talk, wishes: Wishes, game: GameName) -> Setup:
    if wishes.coop is None and (len(wishes.names) or wishes.count) != 1:
        _ask_mode(talk, wishes)
    if wishes.count == 1 and not wishes.names:
        wishes.names = numbered(1)
    if wishes.human_reader and len(wishes.names) == 1:
        raise Problem("A human reader sits out, so that needs two players or more.")
    if game is GameName.SHIFT and wishes.access.notes and len(wishes.names) != 1:
        wishes.coop = True
    seats = ask_ways(talk, wishes, ask_seats(talk, wishes, least=1 + wishes.human_reader))
    setup = Setup(
        game,
        seats,
        wishes.rounds or len(wishes.cards) or usual_rounds(len(seats)),
        coop=bool(wishes.coop),
        human_reader=wishes.human_reader,
        first=Random(wishes.seed).randrange(len(seats)) if wishes.human_reader else 0,
        access=wishes.access,
        deck=wishes.deck,
        cards=wishes.cards,
        generated=wishes.generated,
        seed=wishes.seed,
    )
    if not setup.coop:
        privacy: Privacy | None = wishes.privacy or ask_privacy(talk, seats)
        setup = replace(setup, privacy=privacy) if privacy else together(setup)
    if not wishes.names:
        offer_names(talk, seats)
    return agreed(setup)


def _ask_mode(talk: Talk, wishes: Wishes) -> None:
    modes = ("together", "competing", *["solo"] * (not (wishes.names or wishes.count or wishes.human_reader)))
    talk.table.show(Notice("How will you play?", modes))
    prompt = "Together, competing, or solo?" if "solo" in modes else "Together or competing?"
    hint = f"Say {listed(modes, 'or')}."
    ask_noting(
        talk, wishes, prompt, questions.choice(*modes), lambda reply: reply.says(*modes, "gentle"), hint
    )
