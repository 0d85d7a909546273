"""From one game of an evening to the next, with the same people."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from keeper.games.game import Game
from keeper.games.setup import Access, Setup, Way, usual_rounds
from keeper.host.conversation.reply import Reply
from keeper.host.games import script_for, titles
from keeper.host.rounds.endings import end_now
from keeper.host.rounds.script import Script
from keeper.host.setup.choices import SetupChoices
from keeper.language.intents import question as questions
from keeper.language.intents.question import Choice, Intent
from keeper.problem import Problem
from keeper.prose import listed


def same_again(game: Game) -> Setup:
    setup = game.setup_ahead
    rounds = len(setup.staying) if setup.human_reader and not setup.coop else setup.rounds
    first = (next(iter(replace(setup, human_reader=False).players(1)), setup.first) + 1) % len(setup.seats)
    seats, seed = setup.seats_for_another_game(), _next_seed(setup)
    return replace(setup, seats=seats, rounds=rounds, first=first, seed=seed, cards=(), unscored=False)


def fresh_choices(setup: Setup) -> SetupChoices:
    """What made one game gentler holds for the next. What made it harder was that game's own."""
    access, usual = setup.access, Access()
    if setup.lines or setup.swaps:
        access = replace(
            access, readings=max(access.readings, usual.readings), gap=max(access.gap, usual.gap)
        )
    return SetupChoices(_next_seed(setup), access=access, deck=setup.deck, asked=True)


def check_fit(name: str, setup: Setup) -> None:
    kind, players = script_for(name), len(setup.staying)
    if not kind.fewest_players <= players <= kind.most_players:
        raise Problem(
            f"{kind.title} takes {kind.fewest_players} to {kind.most_players} players, not {players}."
        )


def same_people(name: str, games: Sequence[Game]) -> SetupChoices:
    """Choices that leave nothing to ask. They play as they last did with sheets, or else compete on paper."""
    setup = games[-1].setup_ahead
    choices, seats = fresh_choices(setup), setup.seats_for_another_game()
    last = next(
        (game.setup_ahead for game in reversed(games) if script_for(game.setup.game).has_sheets), None
    )
    if last is None and script_for(name).has_sheets:
        seats = tuple(replace(seat, way=Way.PAPER) if seat.way is Way.VOICE else seat for seat in seats)
    choices.seats, choices.names = seats, tuple(seat.name for seat in seats)
    choices.coop, choices.privacy = bool(last and last.coop), (last or setup).privacy
    if last and not last.human_reader and last.rounds != usual_rounds(len(last.players(1))):
        choices.rounds = last.rounds
    choices.access = replace(choices.access, notes=choices.access.notes and choices.coop)
    return choices


def switch(script: Script, request: Intent) -> None:
    talk, name = script.talk, request.game
    others = {other: title for other, title in titles().items() if other != script.name}

    def read(reply: Reply) -> str | None:
        return reply.intent.game if reply.intent and reply.intent.game in others else None

    if name not in others:
        prompt = f"To {listed(list(others.values()), 'or')}?"
        games = (Choice(title, Intent("game", game=other)) for other, title in others.items())
        name = talk.ask(
            prompt, questions.choice("game", "switch-game").offering(*games), read, f"{prompt} Or say cancel."
        )
    try:
        check_fit(name, script.setup)
    except Problem as problem:
        talk.say(str(problem))
    else:
        end_now(script, f"Switch to {others[name]} now", afterwards=name)


def _next_seed(setup: Setup) -> int:
    return Random(setup.seed).getrandbits(32)
