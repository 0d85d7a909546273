"""When a player reads from the printed cards, keeper learns which card it was only after the lock."""

from collections.abc import Callable, Sequence

from keeper.games.dealing import C
from keeper.games.game import Round
from keeper.host.conversation.reply import Reply
from keeper.host.rounds.session import Session
from keeper.host.sheets.dealer import put_aside
from keeper.host.views import Notice
from keeper.language.intents.naming import card_named
from keeper.language.intents.question import Question
from keeper.language.numbers import number_word

MOST_CARDS_BY_EAR = 29


def wait_for_reading(session: Session, round_: Round, title: str, instruction: str) -> None:
    assert round_.turn.reader is not None
    reader, talk = session.name(round_.turn.reader), session.talk
    with talk.moment(f"{title}. {reader} is reading.", instruction):
        talk.say(
            f"{title}. {reader} reads, and sits this one out.",
            instruction,
            view=Notice(title, (f"{reader} reads",)),
        )
        talk.until("ready", "finished")


def learn_card(
    session: Session,
    round_: Round,
    cards: Sequence[C],
    ways: str,
    asking: Question,
    opening: Callable[[C], str],
) -> C | None:
    """By one of the `ways` to name it, which `asking` listens for.

    None for a card that keeper does not hold, such as a handwritten one. The reader then marks.
    """
    assert round_.turn.reader is not None
    talk = session.talk

    def read(reply: Reply) -> list[C] | None:
        named = card_named(reply.text, cards, session.kit.judge)
        return [] if reply.says("skip") else [card for card in cards if card is named] or None

    numbers: list[str] = [f"card {number_word(n)}" for n in range(1, min(len(cards), MOST_CARDS_BY_EAR) + 1)]
    question = Question(asking.kind, ("skip", "wait", "wording"), titles=(*numbers, *asking.titles))
    prompt = f"Locked. {session.name(round_.turn.reader)}, uncover the card, and tell me its {ways}."
    hint = f"Say its {ways}. If it isn't one of mine, say keeper, skip."
    while named := talk.ask(prompt, question, read, hint):
        if talk.yes_or_no(f"Card {named[0].code}, which begins: {opening(named[0])} Is that it?"):
            return put_aside(session, named[0])
        prompt = f"Its {ways}?"
    return None
