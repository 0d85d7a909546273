"""When a player reads from the printed cards, keeper learns which card it was only after the lock."""

from collections.abc import Sequence

from keeper.games.deck import Card
from keeper.games.game import Round
from keeper.games.recall import Scene
from keeper.host.conversation.reply import Reply
from keeper.host.rounds.session import Session
from keeper.host.sheets.dealer import put_aside
from keeper.host.shift.dictation import spoken_row
from keeper.host.views import Notice
from keeper.language.expect import Kind
from keeper.language.intents.naming import card_named
from keeper.language.intents.question import Question
from keeper.language.numbers import number_word

_MOST_SPOKEN_NUMBERS = 29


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


def learn_card(session: Session, round_: Round, cards: Sequence[Card]) -> Card | None:
    """None for a card that keeper does not hold, such as a handwritten one. The reader then marks."""
    assert round_.turn.reader is not None
    talk, scenes = session.talk, bool(cards) and isinstance(cards[0], Scene)

    def read(reply: Reply) -> tuple[Card | None] | None:
        if reply.says("skip"):
            return (None,)
        card = card_named(reply.text, cards, session.kit.judge)
        return (card,) if card else None

    ways = "number or first line" if scenes else "code, title or starting shelves"
    numbers = [f"card {number_word(n)}" for n in range(1, min(len(cards), _MOST_SPOKEN_NUMBERS) + 1)]
    titles = [] if scenes else [card.title for card in cards[:_MOST_SPOKEN_NUMBERS] if card.title]
    question = f"Locked. {session.name(round_.turn.reader)}, uncover the card, and tell me its {ways}."
    while True:
        hint = f"Say its {ways}. If it isn't one of mine, say keeper, skip."
        asking = Question(
            Kind.ENTRY if scenes else Kind.ROW, ("skip", "wait", "wording"), titles=(*numbers, *titles)
        )
        (card,) = talk.ask(question, asking, read, hint)
        if card is None:
            return None
        opening = str(card.lines[0]) if isinstance(card, Scene) else spoken_row(card.start)
        if talk.yes_or_no(f"Card {card.code}, which begins: {opening} Is that it?"):
            put_aside(session, card)
            return card
        question = f"Its {ways}?"
