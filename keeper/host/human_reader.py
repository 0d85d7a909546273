"""When a player reads from the printed cards, keeper learns which card it was only after the lock."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz, process

from keeper.games.deck import Card
from keeper.games.game import Round
from keeper.games.recall import Scene
from keeper.games.shift import ShiftCard
from keeper.host.dealer import put_aside
from keeper.host.reply import Reply
from keeper.host.row_dictation import spoken_row
from keeper.host.session import Session
from keeper.host.views import Notice
from keeper.language.expect import Expect, Kind
from keeper.language.judge import Judge
from keeper.language.replies import number_word, numbers_in, plain, read_choice
from keeper.language.rows import read_row

_SHORTLIST = 8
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
        if reply.says("skip") or plain(reply.text) == "skip":
            return (None,)
        card = _by_code(reply.text, cards) or _by_words(reply.text, cards, session.kit.judge)
        return (card,) if card else None

    ways = "number or first line" if scenes else "code, title or starting shelves"
    numbers = [f"card {number_word(n)}" for n in range(1, min(len(cards), _MOST_SPOKEN_NUMBERS) + 1)]
    titles = [] if scenes else [card.title for card in cards[:_MOST_SPOKEN_NUMBERS] if card.title]
    question = f"Locked. {session.name(round_.turn.reader)}, uncover the card, and tell me its {ways}."
    while True:
        hint = f"Say its {ways}. If it isn't one of mine, say keeper, skip."
        expect = Expect(Kind.ENTRY if scenes else Kind.ROW, (*numbers, *titles))
        (card,) = talk.ask(question, expect, read, hint, ["skip"])
        if card is None:
            return None
        opening = str(card.lines[0]) if isinstance(card, Scene) else spoken_row(card.start)
        if talk.confirm(f"Card {card.code}, which begins: {opening} Is that it?"):
            put_aside(session, card)
            return card
        question = f"Its {ways}?"


def _by_code(text: str, cards: Sequence[Card]) -> Card | None:
    numbers = numbers_in(re.sub(r"(?<=[^\W\d])(?=\d)", " ", text))
    if len(plain(text).split()) > 3 + len(numbers):
        return None
    numbers = [number for number in numbers if number] or numbers  # "oh seven" and "zero seven" are seven
    matches = [card for card in cards if numbers and list(map(int, re.findall(r"\d+", card.code))) == numbers]
    return matches[0] if len(matches) == 1 else None


def _by_words(text: str, cards: Sequence[Card], judge: Judge) -> Card | None:
    if titled := read_choice(text, {card: [card.title] for card in cards if card.title}):
        return titled
    row = read_row(text).row
    starting = [card for card in cards if isinstance(card, ShiftCard) and card.start == row]
    first_lines = {card: plain(str(card.lines[0])) for card in cards if isinstance(card, Scene)}
    likely = process.extract(plain(text), first_lines, scorer=fuzz.token_sort_ratio, limit=_SHORTLIST)
    marked = ((scene, judge.mark_sheet(scene, [text])[0]) for _, _, scene in likely)
    matches: list[Card] = [*starting, *(scene for scene, mark in marked if mark.points and mark.line == 0)]
    return matches[0] if matches else None
