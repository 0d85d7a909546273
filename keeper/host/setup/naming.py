"""Whose name is being put right, before a game or during one."""

from collections.abc import Sequence

from keeper.host.conversation.talk import Talk
from keeper.host.setup.choices import is_unnamed
from keeper.language.expect import Kind
from keeper.language.intents.intent import UNKNOWN, People
from keeper.language.intents.naming import likeliest_name
from keeper.language.intents.question import Question


def seat_to_rename(talk: Talk, names: Sequence[str], seat: int, name: str) -> int:
    """The one that was named, the only one that it could be, or the one that sounds like it. Or else ask."""
    nameless = [at for at, each in enumerate(names) if is_unnamed(each)]
    if seat != UNKNOWN:
        return seat
    if len(names) <= 1:
        return 0
    if (seat := likeliest_name(name, names)) != UNKNOWN:
        return seat
    return talk.ask_player(
        f"Which player is {name}?", {at: names[at] for at in nameless or range(len(names))}
    )


def ask_names(talk: Talk, prompt: str, *ways_out: str) -> People:
    """It has no names if the table took a way out."""
    question = Question(Kind.CHOICE, (*ways_out, "newcomers", "wait")).offering(*ways_out)
    answer = talk.ask(
        prompt, question, lambda reply: reply.says("newcomers", *ways_out), "Say the name, or spell it."
    )
    return answer if isinstance(answer, People) else People("newcomers")
