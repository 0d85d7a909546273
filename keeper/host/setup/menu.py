"""The "anything else?" menu behind "options", in any game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from keeper.games.setup import Setup
from keeper.host.conversation.talk import Talk
from keeper.host.views import Notice
from keeper.language.intents import question as questions
from keeper.language.intents.question import Intent
from keeper.language.phrasings.phrasebook import usual_wording
from keeper.problem import Problem
from keeper.prose import listed

Option = Callable[[Setup, Intent], Setup]  # it raises a Problem if the change cannot be had

MOST_ROUNDS_BY_VOICE = 12
_OFFERED_AT_FIRST = 4


@dataclass(frozen=True)
class Menu:
    title: str
    offered: Sequence[str]  # the words to suggest
    options: Mapping[str, Option]  # by intent
    buttons: Sequence[str] = ()  # if there are more than are worth saying


def run_menu(talk: Talk, menu: Menu, setup: Setup) -> Setup:
    prompt = f"You can say: {listed(menu.offered[:_OFFERED_AT_FIRST], 'or')}. For more, say help."
    hint = f"Say {listed(menu.offered, 'or')}. Or say done."
    names = (*menu.options, "nothing-else")
    question = questions.choice().offering("nothing-else", *questions.worded(menu.buttons or menu.offered))
    question = replace(question, intents=(*names, *question.intents))
    while True:
        talk.table.show(Notice(menu.title, (*menu.offered, "done"), asks=True))
        if (
            chosen := talk.ask(prompt, question, lambda reply: reply.says(*names), hint)
        ).name == "nothing-else":
            return setup
        setup, told = take_options(talk, menu, setup, chosen)
        prompt = f"{told} Anything else?"


def take_options(talk: Talk, menu: Menu, setup: Setup, chosen: Intent) -> tuple[Setup, str]:
    """The set-up afterwards, and what to tell the table."""
    told = []
    for intent in (each for each in (chosen, *chosen.also) if each.name in menu.options):
        try:
            was_coop, setup = setup.coop, menu.options[intent.name](setup, intent)
        except Problem as problem:
            told.append(str(problem))
        else:
            shared = ", so you'll play together" * (setup.coop and not was_coop)
            name, number = (
                ("rounds", setup.rounds) if intent.name == "some-rounds" else (intent.name, intent.number)
            )
            told.append(f"{usual_wording(name, number or 1).capitalize()}{shared}.")
    talk.table.adjust_voice(setup.access.rate, setup.access.volume)
    return setup, " ".join(dict.fromkeys(told))


def number_in(intent: Intent, least: int, most: int, what: str) -> int:
    if intent.number is None or not least <= intent.number <= most:
        raise Problem(f"Choose from {least} to {most} {what}.")
    return intent.number


def with_rounds(setup: Setup, intent: Intent) -> Setup:
    return replace(setup, rounds=number_in(intent, 1, MOST_ROUNDS_BY_VOICE, "rounds"))
