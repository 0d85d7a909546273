"""The "anything else?" menu behind "options", in any game."""

from collections.abc import Callable, Sequence

from keeper.host.talk import Talk
from keeper.host.views import Notice
from keeper.language.replies import number_word
from keeper.prose import listed

Phrases = tuple[str, ...]  # the ways to ask for one option, the usual one first

MOST_ROUNDS_BY_VOICE = 12
ROUNDS: dict[Phrases, int] = {
    (f"{number_word(count)} {'round' if count == 1 else 'rounds'}",): count
    for count in range(1, MOST_ROUNDS_BY_VOICE + 1)
}
_DONE = ("done", "that's all", "start", "finished", "ready", "nothing", "no", "no thanks")
_OFFERED_AT_FIRST = 4


def run_menu(
    talk: Talk, title: str, offered: Sequence[str], options: Sequence[Phrases], take: Callable[[Phrases], str]
) -> None:
    """`take` acts on a choice, and returns what to tell the table."""
    talk.table.show(Notice(title, (*offered, "done")))
    question = f"You can say: {listed(offered[:_OFFERED_AT_FIRST], 'or')}. For more, say help."
    choices = {phrases: phrases for phrases in (*options, _DONE)}
    while (chosen := talk.choose(question, choices, f"Say {listed(offered, 'or')}. Or say done.")) != _DONE:
        question = f"{take(chosen)} Anything else?".strip()
