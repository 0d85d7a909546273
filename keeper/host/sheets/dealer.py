"""Dealing the next card: unseen, unused, and made up on the spot if need be."""

from collections.abc import Sequence

from keeper.games.dealing import draw, draw_from_discards, needs_reshuffle
from keeper.games.deck import Card
from keeper.games.generate import make_shifts
from keeper.games.recall import Scene
from keeper.games.setup import GameName
from keeper.games.shift import ShiftCard
from keeper.host.rounds.session import Session
from keeper.storage import settings
from keeper.storage.vocabulary import fresh_scenes


def deal_scene(session: Session) -> Scene:
    scenes, dealt, chance = session.kit.deck.scenes, _dealt(session), session.chance()
    scene = None
    if not session.setup.generated:
        scene = draw(scenes, session.setup.cards, dealt, _used(session, scenes), chance)
        if scene is None and (scene := draw_from_discards(scenes, dealt, chance)):
            session.talk.say("The deck has run out, so this one is from the used pile.")
    if scene is None:
        return fresh_scenes(1, chance, taken=dealt)[0]
    put_aside(session, scene)
    return scene


def deal_shift(session: Session) -> ShiftCard:
    cards, dealt, chance = session.kit.deck.shifts, _dealt(session), session.chance()
    card = (
        None
        if session.setup.generated
        else draw(cards, session.setup.cards, dealt, _used(session, cards), chance)
    )
    if card is None:
        return make_shifts(1, chance, taken=dealt)[0]
    put_aside(session, card)
    return card


def put_aside(session: Session, card: Card) -> None:
    with session.saving():
        settings.mark_used(card.code)


def _dealt(session: Session) -> list[str]:
    return [round_.card.code for round_ in session.game.rounds if round_.card and not round_.practice]


def _used(session: Session, cards: Sequence[Card]) -> set[str]:
    """The cards that stay out. Before a game's first deal, too few left means a reshuffle."""
    setup, codes, used = session.setup, {card.code for card in cards}, set()
    with session.saving():
        used = settings.used_cards() & codes
        needed = len(setup.turns()) - len(setup.cards)
        short = needed > 0 and needs_reshuffle(setup.game, len(codes - used), needed)
        if used and short and not session.game.rounds:
            used = set()
            settings.reshuffle(codes)
            few = (
                "Too few fresh scenes are left"
                if setup.game is GameName.RECALL
                else "Every card has been played"
            )
            session.talk.say(f"{few}, so I've reshuffled. For unseen ones, say keeper, new cards.")
    return used
