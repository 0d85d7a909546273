"""From one game of an evening to the next, with the same people."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from keeper.games.game import Game
from keeper.games.setup import MOST_ROUNDS, Access, Setup, Way, usual_rounds
from keeper.host.conversation.reply import Reply
from keeper.host.games import script_for, titles
from keeper.host.rounds.endings import end_now
from keeper.host.rounds.script import Script
from keeper.host.setup.choices import SetupChoices
from keeper.language.intents import question as questions
from keeper.language.intents.intent import Intent
from keeper.language.intents.question import Choice
from keeper.problem import Problem
from keeper.prose import listed


def same_again(game: Game) -> Setup:
    setup = game.setup_ahead
    rounds = len(setup.staying) if setup.human_reader and not setup.coop else setup.rounds
    first = (next(iter(replace(setup, human_reader=False).players(1)), setup.first) + 1) % len(setup.seats)
    seats, seed = setup.seats_for_another_game(), next_seed(setup)
    return replace(setup, seats=seats, rounds=rounds, first=first, seed=seed, cards=(), unscored=False)


def choices_like(setup: Setup, seed: int) -> SetupChoices:
    """Those that would make this set-up again, to be changed."""
    sizes = {"set-lines": setup.lines, "swaps": setup.swaps}
    return SetupChoices(
        seed,
        setup.game,
        coop=setup.coop,
        rounds=None if setup.rounds in (usual_rounds(len(setup.staying)), MOST_ROUNDS) else setup.rounds,
        privacy=setup.privacy if setup.seats_by(Way.VOICE)[1:] else None,
        human_reader=setup.human_reader,
        access=setup.access,
        deck=setup.deck,
        generated=setup.generated,
        theme=setup.theme,
        house=dict(setup.house),
        levels=tuple(Intent(name, (size,)) for name, size in sizes.items() if size),
        seats=setup.seats_for_another_game(),
        teams=setup.teams,
        keeps_ways=script_for(setup.game).has_sheets and not (setup.coop or setup.solo),
        wants_rules=False,
    )


def fresh_choices(setup: Setup) -> SetupChoices:
    """What made one game gentler holds for the next. What made it harder was that game's own."""
    access, usual = setup.access, Access()
    if setup.lines or setup.swaps:
        access = replace(
            access, readings=max(access.readings, usual.readings), gap=max(access.gap, usual.gap)
        )
    return SetupChoices(next_seed(setup), access=access, deck=setup.deck)


def check_fit(name: str, setup: Setup) -> None:
    kind, players = script_for(name), len(setup.staying)
    if not kind.fewest_players <= players <= kind.most_players:
        raise Problem(
            f"{kind.title} takes {kind.fewest_players} to {kind.most_players} players, not {players}."
        )


def same_people(name: str | None, games: Sequence[Game]) -> SetupChoices:
    """They play as they last did with sheets, or else compete on paper."""
    setup = games[-1].setup_ahead
    with_sheets = (game.setup_ahead for game in reversed(games) if script_for(game.setup.game).has_sheets)
    last = next(with_sheets, setup)
    like, choices = choices_like(last, 0), fresh_choices(setup)
    return replace(
        choices,
        game=name,
        seats=setup.seats_for_another_game(),
        teams=setup.teams,
        coop=like.coop,
        privacy=like.privacy if like.keeps_ways else None,
        keeps_ways=like.keeps_ways,
        rounds=like.rounds if script_for(last.game).has_sheets and not last.human_reader else None,
        access=replace(choices.access, notes=choices.access.notes and last.coop),
        wants_rules=False if name in [game.setup.game for game in games] else None,
    )


def switch(script: Script, request: Intent) -> None:
    talk, name = script.talk, request.kind
    others = {other: title for other, title in titles().items() if other != script.name}

    def read(reply: Reply) -> str | None:
        return reply.intent.kind if reply.intent and reply.intent.kind in others else None

    if name not in others:
        prompt = f"To {listed(list(others.values()), 'or')}?"
        games = (Choice(title, Intent("game", kind=other)) for other, title in others.items())
        name = talk.ask(
            prompt, questions.choice("game", "switch-game").offering(*games), read, f"{prompt} Or say cancel."
        )
    try:
        check_fit(name, script.setup)
    except Problem as problem:
        talk.say(str(problem))
    else:
        end_now(script, f"Switch to {others[name]} now", afterwards=name)


def next_seed(setup: Setup) -> int:
    return Random(setup.seed).getrandbits(32)
