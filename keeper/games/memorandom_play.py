"""A round of MemoRandom, rebuilt from its moves: the turn, the Swaps used, and any cards keeper dealt."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from random import Random

from keeper.games.facts import Moved
from keeper.games.memorandom import BY_LABEL, HAND, Claim, Finding, PlayingCard, full_deck, judge
from keeper.games.memorandom_house import House


class Move(StrEnum):
    """The values are part of the saved-game format. Places in details are numbered from 1."""

    DEAL = "deal"  # details: the grid's cards, then each seat's two
    SNEAK = "sneak"  # details, when keeper dealt: grid places
    SHUFFLE = "shuffle"  # each card goes to the next place named, and the last to the first
    SWAP = "swap"  # a grid place, then a hand place
    CALL = "call"
    TURN = "turn"  # the turn is handed to this seat
    UNDO = "undo"


def deal(house: House, players: int, dealer: int, chance: Random) -> Moved:
    cards = chance.sample(full_deck(house.wilds), house.level.size**2 + HAND * players)
    return Moved(Move.DEAL, dealer, tuple(card.label for card in cards))


class Play:
    def __init__(
        self,
        house: House,
        players: int,
        dealer: int,
        moves: Iterable[Moved] = (),
        left_out: Collection[int] = (),
        gone: Collection[int] = (),
    ) -> None:
        """Seats are numbered in turn order, so the next seat is the one on a player's right.

        Those `left_out` were dealt no cards, and those `gone` have put theirs down since.
        """
        self.house, self.players = house, players
        self._left_out, self._empty = left_out, {*left_out, *gone}
        self.turn = self.after(dealer)
        self.caller: int | None = None
        self.swaps: Counter[int] = Counter()
        self.grid: list[PlayingCard] = []  # it and the hands are empty when the cards are real
        self.hands: list[list[PlayingCard]] = []
        self.moves = _standing(moves)
        for move in self.moves:
            self._apply(move)

    @property
    def last_move(self) -> Moved | None:
        """What an undo would take back."""
        return self.moves[-1] if self.moves and self.moves[-1].move != Move.DEAL else None

    def swaps_left(self, seat: int) -> int:
        return self.house.limit - self.swaps[seat]

    def after(self, seat: int) -> int:
        return next(iter(self._round_from(seat + 1)), seat)

    def claim_order(self) -> list[int]:
        return self._round_from(self.turn if self.caller is None else self.caller)

    def fault(self, move: Move, seat: int, places: Sequence[int] = ()) -> str | None:
        """Why this move may not be made now, if it may not."""
        if self.caller is not None:
            return "MemoRandom has been called, so there are no more moves."
        if seat != self.turn:
            return "A move or a call has to wait for your own turn."
        if move is Move.SWAP and self.swaps_left(seat) <= 0:
            return "There are no Swaps left for you this round. Sneak, Shuffle or call."
        return self._misplaced(move, places) if self.grid else None

    def finding(self, seat: int, claim: Claim) -> Finding:
        line = [self.grid[place] for place in claim.line.places]
        return judge(self.house.level, claim.rank, line, self.hands[seat])

    def _round_from(self, first: int) -> list[int]:
        seats = [(first + step) % self.players for step in range(self.players)]
        return [seat for seat in seats if seat not in self._empty]

    def _misplaced(self, move: Move, places: Sequence[int]) -> str | None:
        limit = self.house.limit
        if move is Move.SWAP:
            if len(places) != 2 or not 1 <= places[1] <= HAND:
                return "A Swap takes one grid card and one of your two cards, as in: swap 4, hand 2."
            places = places[:1]
        if move is Move.SNEAK and not 1 <= len(places) <= limit:
            return f"A Sneak looks at up to {limit} grid cards. Give their numbers."
        if move is Move.SHUFFLE and not 2 <= len(places) <= limit:
            return f"A Shuffle moves {'2' if limit == 2 else f'2 to {limit}'} grid cards. Give their numbers."
        if not all(1 <= place <= len(self.grid) for place in places):
            return f"The grid's cards are numbered 1 to {len(self.grid)}."
        return "Choose different cards." if len(set(places)) < len(places) else None

    def _apply(self, fact: Moved) -> None:
        if fact.move == Move.DEAL:
            cards, cells = [BY_LABEL[label] for label in fact.details], self.house.level.size**2
            self.grid = cards[:cells]
            self.hands = [cards[start : start + HAND] for start in range(cells, len(cards), HAND)]
            for seat in sorted(self._left_out):
                self.hands.insert(seat, [])
        elif fact.move == Move.CALL:
            self.caller = self.turn = fact.seat
        elif fact.move == Move.TURN:
            self.turn = self.after(fact.seat - 1)
        else:
            self.swaps[fact.seat] += fact.move == Move.SWAP
            self.turn = self.after(fact.seat)
            if self.grid:
                self._move_cards(fact, [int(place) - 1 for place in fact.details])

    def _move_cards(self, fact: Moved, places: list[int]) -> None:
        if fact.move == Move.SWAP:
            hand, (there, held) = self.hands[fact.seat], places
            self.grid[there], hand[held] = hand[held], self.grid[there]
        elif fact.move == Move.SHUFFLE:
            lifted = [self.grid[place] for place in places]
            for card, place in zip(lifted, [*places[1:], places[0]], strict=True):
                self.grid[place] = card


def can_be_replayed(
    house: House, players: int, moves: Sequence[Moved], left_out: Collection[int] = ()
) -> bool:
    """False for moves that no round could have had, as from a damaged saved game."""
    if not all(move.move in tuple(Move) and 0 <= move.seat < players for move in moves):
        return False
    try:
        play = Play(house, players, 0, moves, left_out)
    except (LookupError, ValueError):
        return False
    return not play.grid or (
        [len(hand) for hand in play.hands] == [HAND * (seat not in left_out) for seat in range(players)]
        and all(place.isdecimal() and 0 < int(place) <= len(play.grid) for place in _places(play.moves))
    )


def _places(moves: Iterable[Moved]) -> list[str]:
    return [place for move in moves if move.move != Move.DEAL for place in move.details]


def _standing(moves: Iterable[Moved]) -> list[Moved]:
    standing: list[Moved] = []
    for move in moves:
        if move.move != Move.UNDO:
            standing.append(move)
        elif standing and standing[-1].move != Move.DEAL:
            standing.pop()
    return standing
