"""The questions around a game. Each takes any wish for the set-up, besides its own answer."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from keeper.games.setup import TITLES, Setup
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import Talk
from keeper.host.games import GAMES
from keeper.host.rounds.script import Script
from keeper.host.setup.company import Company
from keeper.host.setup.decks import deck_paths
from keeper.host.setup.wishes import WISHES
from keeper.host.views import Notice
from keeper.language.expect import Kind
from keeper.language.intents import question as questions
from keeper.language.intents.intent import Intent, People, Teams, Wishes
from keeper.language.intents.question import Choice, Question
from keeper.language.intents.rules.whose import SOMEONE
from keeper.language.phrasings.phrasebook import label_of, usual_wording
from keeper.problem import Problem
from keeper.prose import listed
from keeper.storage.history import game_to_resume
from keeper.storage.settings import LAST_TIME, Settings

_ABOUT_PEOPLE = ("solo", "party-of", "teams", "no-teams", "aloud", "on-paper", "head-start")
_ANY_WISH = ("game", "recommend", "some-rounds", "start-again", *_ABOUT_PEOPLE, *WISHES)
_OPTIONS_SAID = 4


def wishing(
    *answers: str, topic: str = "", also: tuple[str, ...] = (), saved: tuple[str, ...] = ()
) -> Question:
    unphrased = (game.title for game in GAMES if game.name not in TITLES)
    titles = (*unphrased, *saved, *deck_paths())
    return Question(Kind.CHOICE, ("wishes", *answers, "undo", "wait"), (*_ANY_WISH, *also), topic, titles)


def in_brief() -> str:
    return " ".join(f"{game.title} is {game.in_brief}." for game in GAMES)


def opening(settings: Settings, *answers: str, topic: str = "") -> Question:
    """Any question at which a game may be chosen."""
    shortcuts = ["same-as-last-time"] if LAST_TIME in settings.setups else []
    with suppress(Problem):
        game_to_resume()
        shortcuts.append("resume")
    saved = tuple(name for name in settings.setups if name != LAST_TIME)
    question = wishing(*answers, topic=topic, also=tuple(shortcuts), saved=saved)
    games = (
        Choice(
            game.title,
            Intent("game", kind=game.name) if game.name in TITLES else Intent("title", words=game.title),
        )
        for game in GAMES
    )
    return question.offering(*games, "gentle", *questions.worded(saved), *shortcuts, "recommend")


def which_game(talk: Talk, company: Company, settings: Settings) -> Intent:
    question, games = opening(settings, "yes", "head-count"), listed([game.title for game in GAMES], "or")
    prompt = talk.instruction("Who's here, and what shall we play?", f"Which game: {games}?")
    talk.table.show(
        Notice("What shall we play?", tuple(choice.label for choice in question.choices), asks=True)
    )
    return ask(talk, f"Which game: {games}?" if company.size else prompt, question, f"We can play {games}.")


def who_plays(talk: Talk, company: Company, kind: type[Script]) -> Intent:
    least, most = kind.fewest_players, kind.most_players
    question = wishing("head-count", topic="count").offering(
        *questions.numbers(least, most, "head-count"), "teams", "start-again"
    )
    talk.table.show(
        Notice("Who's playing?", ("Your names", f"Or a number from {least} to {most}"), asks=True)
    )
    prompt = f"It takes {least} or more. Who else is playing?" if company.size else "Who's playing?"
    return ask(talk, prompt, question, "Tell me your names, or how many you are.")


def other_names(talk: Talk, company: Company) -> Intent:
    question = wishing("newcomers", "no", "skip").offering(Choice("Use numbers", Intent("no")))
    prompt = "And the other name?" if company.lacks_names == 1 else "And the other names?"
    answer = ask(talk, prompt, question, "Tell me, or say skip.")
    return replace(answer, name={"newcomers": "people", "skip": "no"}.get(answer.name, answer.name))


def without_phones(talk: Talk, company: Company, kind: type[Script]) -> Intent:
    numbers = questions.numbers(1, kind.most_players - company.size, "head-count")
    question = wishing("head-count", "nobody", "no", topic="count").offering(
        Choice("Nobody", Intent("no")), *numbers
    )
    answer = ask(talk, "Who is playing without a phone?", question, "Say their names, how many, or nobody.")
    return replace(answer, name={"head-count": "more-players", "nobody": "no"}.get(answer.name, answer.name))


def in_teams(talk: Talk, company: Company, kind: type[Script]) -> Intent:
    teams = min(company.usual_teams, kind.most_players)
    prompt = f"That's more than {kind.most_players}. Shall we play in {teams} teams?"
    answer = ask(
        talk, prompt, wishing("yes", "no", topic="offer").offering("yes", "no"), "Say yes, or how many teams."
    )
    if answer.name == "no":
        company.break_up()
    return {"yes": Teams("teams", (teams,)), "no": Intent("party-of", (0,))}.get(answer.name, answer)


def before_starting(talk: Talk, kind: type[Script], offers_rules: bool, must_answer: bool) -> Intent | None:
    """Silence may answer it, unless the table is choosing as it goes and may want the rules."""
    topic = "offer-rules" if offers_rules else "changes"
    question = wishing("yes", "no", "options", "rules", "ready", "number", topic=topic).offering(
        Choice("Start the game", Intent("no")),
        Choice("Explain the rules", Intent("rules")),
        "practice",
        "options",
        *["deck"] * bool(deck_paths() and kind.has_sheets),
        "start-again",
    )
    prompt = "Shall I explain the rules?" if offers_rules else "Anything to change?"
    hint = "Say yes or no, or tell me what to change." if offers_rules else "Tell me what, or say no."
    if must_answer and (offers_rules or talk.table.pages or not talk.table.has_voice):
        answer: Intent | None = ask(talk, prompt, question, hint, heeds_phones=True)
    else:
        read = _reader(question)  # a line that was typed ahead, such as "a paper crown", is no wish
        answer = talk.ask_briefly(
            prompt, question, lambda reply: None if _is_loose(reply) else read(reply), hint
        )
    same_as = {"ready": "no", "rules": "wants-rules", "yes": "yes" if offers_rules else "options"}
    return answer and replace(answer, name=same_as.get(answer.name, answer.name))


def options(
    talk: Talk, kind: type[Script], setup: Setup, is_in_force: Callable[[Intent], bool | None]
) -> Intent:
    """One wish, or "nothing-else"."""
    head_start = [] if setup.coop or setup.solo else [People("head-start", kind=SOMEONE)]
    wishes = [Intent("some-rounds"), *kind.options(setup), *head_start]
    choices = [Choice(label_of(wish.name, wish.number), wish, is_chosen=is_in_force(wish)) for wish in wishes]
    wordings = [
        usual_wording(wish.name, wish.number or 1)
        for wish, choice in zip(wishes, choices, strict=True)
        if not choice.is_chosen
    ]
    question = wishing("nothing-else", "number").offering("nothing-else", *choices)
    is_first, first_few = talk.instruction("options"), listed(wordings[:_OPTIONS_SAID], "or")
    prompt = f"You can ask for {first_few}. For more, say help." if is_first else "Anything else?"
    talk.table.show(Notice("Options", (*wordings, "done"), asks=True))
    return ask(talk, prompt, question, f"Say {listed(wordings, 'or')}. Or say done.")


def ask(talk: Talk, prompt: str, question: Question, hint: str, heeds_phones: bool = False) -> Intent:
    """One that `heeds_phones` gives "news" as soon as a guest joins or leaves."""

    def guests() -> list[tuple[str, str]]:
        return [(each.id, each.name) for each in talk.table.phones.guests()] if talk.table.phones else []

    before = guests()
    return talk.ask(
        prompt,
        question,
        _reader(question),
        hint,
        lambda: Intent("news") if heeds_phones and guests() != before else None,
    )


def _is_loose(reply: Reply) -> bool:
    wishes = reply.of(Wishes)
    return bool(reply.says("number") or (wishes and wishes.guessed and not reply.meaning.to_keeper))


def _reader(question: Question) -> Callable[[Reply], Intent | None]:
    return lambda reply: (
        None if reply.says("wait") else reply.says(*question.intents, *question.extras, "title")
    )
