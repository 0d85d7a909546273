"""The questions around a game: can you hear me, which game, shall I explain, and play again?"""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from keeper.games.setup import TITLES, GameName, Seat, Setup
from keeper.host.conversation.commands import stepped
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import Talk
from keeper.host.games import GAMES, script_for
from keeper.host.rounds import standings
from keeper.host.rounds.endings import GOODBYE
from keeper.host.rounds.script import Script
from keeper.host.setup.choices import SetupChoices, ask_noting, numbered
from keeper.host.setup.decks import deck_paths
from keeper.host.setup.menu import Menu
from keeper.host.views import Notice
from keeper.language.intents import question as questions
from keeper.language.intents.interpreter import set_command
from keeper.language.intents.question import Choice, Intent, Question
from keeper.language.phrasings.phrasebook import BARE_COMMANDS, COMMANDS, usual_wording
from keeper.problem import Problem
from keeper.prose import listed
from keeper.storage.history import game_to_resume
from keeper.storage.settings import LAST_TIME, Settings

RESUME, ANOTHER, AGAIN = "resume", "another-game", "play-again"
_USUAL_PLAYERS = 4


class Next(NamedTuple):
    choice: str  # AGAIN, ANOTHER, GOODBYE or a game's name
    set_up: bool = False


def sound_check(talk: Talk, choices: SetupChoices, settings: Settings) -> str | None:
    """Whoever knows the way may name a game straight off, and that choice comes back."""
    which = _which_game(settings)
    question = replace(questions.yes_no(*which.intents, topic="sound-check"), titles=which.titles)
    question = question.offering("yes", Choice("No, louder", Intent("no")))

    def read(reply: Reply) -> bool | str | None:
        return _game_chosen(talk, reply) or reply.yes_no

    talk.table.show(Notice("Keeper is ready", ("Can the far end hear me?", "Say yes"), asks=True))
    prompt, hint = "Keeper is ready. Can the far end hear me? Say yes.", "Say yes, or no for louder."
    while (answer := ask_noting(talk, choices, prompt, question, read, hint)) is False:
        louder = stepped(stepped(choices.access, "louder"), "louder")
        prompt = "How about now?" if louder != choices.access else "Turn the laptop up. How about now?"
        choices.access = louder
        talk.table.adjust_voice(louder.rate, louder.volume)
    return answer if isinstance(answer, str) else None


def ask_game(talk: Talk, choices: SetupChoices, settings: Settings) -> str:
    """A game's name, a saved set-up's, or RESUME."""
    question, games = _which_game(settings), [game.title for game in GAMES]
    shortcuts = [usual_wording(name) for name in (RESUME, "same-as-last-time") if name in question.intents]
    others = ["gentle", *(title for title in question.titles if title not in games), *shortcuts]
    prompt = f"Which game: {listed(games, 'or')}?" + f" Or say {listed(shortcuts, 'or')}." * bool(shortcuts)
    hint = f"{_in_brief()} Say one of those, or {listed(others, 'or')}."
    question = question.offering(*map(_game_button, GAMES), *questions.worded(others), "recommend")
    talk.table.show(Notice("Which game?", (*games, *others), asks=True))
    return ask_noting(talk, choices, prompt, question, lambda reply: _game_chosen(talk, reply), hint)


def ask_opening(talk: Talk, menu: Menu, insist: bool) -> Intent:
    """ "yes" for the rules, "no", "practice", "options", "start-again", "deck", or one of the menu's options.

    A table that gave all its choices beforehand need not answer.
    """
    same_as = {"rules": "yes", "ready": "no", "undo": "start-again", "party-of": "start-again"}
    same_as["title"] = "deck"
    changes = sorted(
        (name for name in menu.options if name not in BARE_COMMANDS), key=lambda name: name not in COMMANDS
    )
    question = questions.yes_no(
        "options", "start-again", "practice", "deck", *same_as, *changes, topic="offer-rules"
    )
    question = replace(question, titles=tuple(deck_paths())).offering(
        Choice("Start the game", Intent("no")),
        Choice("Explain the rules", Intent("yes")),
        "practice",
        "options",
        *["deck"] * bool(deck_paths()),
        "start-again",
    )

    def read(reply: Reply) -> Intent | None:
        command = set_command(f"keeper, {reply.text}")  # "MemoRandom" is a tier, but also the call
        is_no_answer = reply.says("wait") or (command and command.name == "call")
        intent = None if is_no_answer else reply.says(*question.intents)
        return intent and replace(intent, name=same_as.get(intent.name, intent.name))

    prompt = "Shall I explain the rules? Or for changes, say options."
    hint = "Say yes, no, practice, options, or start again."
    if insist:
        return talk.ask(prompt, question, read, hint)
    return talk.ask_briefly(prompt, question, read, hint) or Intent("no")


def ask_again(script: Script) -> Next:
    """A score may still be queried meanwhile."""
    talk, told = script.talk, script.game.totals()
    question = questions.yes_no(AGAIN, ANOTHER, "game", "switch-game", "quit", "end-game", topic="play-again")

    def read(reply: Reply) -> Next | None:
        said = (reply.intent, *reply.intent.also) if reply.intent else ()
        if level := next((intent for intent in said if intent.name in ("harder", "easier")), None):
            talk.obey(level)
        if titled := reply.says("title"):
            return Next(_unphrased()[titled.words], set_up=True)
        if other := reply.says("game", "switch-game", ANOTHER):
            return Next(other.game or ANOTHER, set_up=not other.game)
        if reply.says("harder", "easier"):
            talk.ask_again()
        if reply.says(AGAIN, "yes"):
            return Next(AGAIN)
        if not reply.says("no", "quit", "end-game"):
            return None
        seat = script.session.sender(reply.heard)
        if seat is not None and script.setup.staying != [seat]:  # a phone speaks only for its owner
            talk.obey(Intent("leave", players=(seat,), action="now"))
            talk.ask_again()
        return Next(GOODBYE)

    def tell_changes() -> None:
        nonlocal told
        if told != (told := script.game.totals()):
            standings.announce_result(script.session)

    with talk.moment("The game is over."), talk.after_each_command(tell_changes):
        question = replace(question, extras=("harder", "easier"), titles=tuple(_unphrased()))
        question = question.offering("yes", Choice("No", Intent("no"), each=True), ANOTHER)
        return talk.ask("Play again?", question, read, "Say yes, no, or another game.")


def _which_game(settings: Settings) -> Question:
    saved = settings.setups
    shortcuts = ["same-as-last-time"] * (LAST_TIME in saved)
    with suppress(Problem):
        game_to_resume()
        shortcuts.append(RESUME)
    titles = (*_unphrased(), *(name for name in saved if name != LAST_TIME))
    return questions.choice("game", "recommend", *shortcuts, titles=titles)


def _game_button(game: type[Script]) -> Choice:
    is_phrased = game.name in TITLES
    return Choice(
        game.title, Intent("game", game=game.name) if is_phrased else Intent("title", words=game.title)
    )


def _unphrased() -> dict[str, str]:
    """Games that the phrasebook does not know are asked for by their titles."""
    return {game.title: game.name for game in GAMES if game.name not in TITLES}


def _in_brief() -> str:
    return " ".join(f"{game.title} is {game.in_brief}." for game in GAMES)


def _game_chosen(talk: Talk, reply: Reply) -> str | None:
    match reply.intent:
        case Intent(name="game", game=game):
            return game
        case Intent(name="title", words=title):
            return _unphrased().get(title, title)
        case Intent(name="same-as-last-time"):
            return LAST_TIME
        case Intent(name="resume"):
            return RESUME
        case Intent(name="recommend"):
            talk.ask_again(_in_brief(), "Room for Recall is the easiest to start with.")
    said = (reply.intent, *reply.intent.also) if reply.intent else ()
    return GameName.RECALL if any(intent.name == "gentle" for intent in said) else None


def answer_about_rules(talk: Talk, question: Intent, setup: Setup | None) -> None:
    """Before a game is chosen, by the first that has such a rule, with its usual set-up."""
    table = tuple(map(Seat, numbered(_USUAL_PLAYERS)))
    for each in [setup] if setup else [Setup(game.name, table, _USUAL_PLAYERS) for game in GAMES]:
        kind = script_for(each.game)
        if answer := kind.rule_book(each).answer(question.topics if setup else question.topics[:1]):
            talk.explain(answer if setup else f"In {kind.title}: {answer}")
            return
    if setup:
        talk.say("I have no rule about that in this game. For all of them, say keeper, rules.")
    else:
        talk.say(_in_brief())
