"""Turns taken on phones, with cards that keeper dealt. It announces only what an onlooker would see."""

from collections.abc import Sequence

from keeper.games.memorandom_play import Move
from keeper.host.conversation.misses import Misses
from keeper.host.conversation.reply import Reply
from keeper.host.memorandom import briefing
from keeper.host.memorandom.board import Board, Waiting
from keeper.host.memorandom.table_turns import CALL_BUTTON
from keeper.host.phones import MoveButton
from keeper.language.intents import question as questions
from keeper.language.intents.intent import Intent
from keeper.language.intents.question import Choice
from keeper.prose import counted, listed

_MOVES = ("sneak", "shuffle", "swap", "call")
_COMMANDS = (*_MOVES, "skip", "undo", "set-turn")
_LOOKED = ("finished", "next", "skip", "continue")
_PUT_BACK = MoveButton("Put them back", "done")
MOVES_ON_PHONES = (
    *(Choice(move.capitalize(), Intent(move)) for move in ("sneak", "shuffle", "swap")),
    Choice(CALL_BUTTON.label, Intent("call")),
    Choice(_PUT_BACK.label, Intent("finished")),
)
_LOOKING = questions.commands(*_LOOKED, *_MOVES).offering(
    Choice("Next turn", Intent("next"), table_only=True)
)
_HELP = (
    "On your turn, tap Sneak, Shuffle, Swap or Call. To pass over a player who has gone, say keeper, skip."
)


class PhoneTurns:
    def __init__(self, board: Board) -> None:
        self._board, self._talk = board, board.talk
        self._news, self._touched = "", tuple[int, ...]()

    def until_the_call(self) -> None:
        board = self._board
        with self._talk.moment(f"{board.heading}. Nobody has called yet.", _HELP):
            while board.play.caller is None:
                # Asking the record, not the last turn, means that a crash costs nobody their look.
                if (last := board.play.last_move) and last.move == Move.SNEAK:
                    with board.session.asking(last.seat, board.round):
                        self._look(last.seat, [int(place) for place in last.details])
                    board.move(Move.TURN, board.play.turn)
                with board.session.asking(board.play.turn, board.round):
                    self._turn(board.play.turn)

    def _turn(self, seat: int) -> None:
        board, title = self._board, f"{self._board.name(seat)}'s turn"
        waiting = Waiting(board, seat, title, self._news)
        waiting.offer("Your turn", moves=self._buttons(seat))
        self._talk.say(f"{title}.", view=board.covered(title, self._touched))
        while True:
            waiting.watch_phone()
            reply = self._talk.hear(questions.commands(*_COMMANDS).offering(*waiting.choices))
            if reply.intent and self._ends_turn(reply.intent, reply, waiting):
                return
            if not reply.intent and reply.is_direct and not reply.is_from_a_phone:
                Misses(self._talk.say).admit(reply, _HELP)

    def _ends_turn(self, command: Intent, reply: Reply, waiting: Waiting) -> bool:
        board, seat = self._board, waiting.seat
        if command.name not in (*_MOVES, "skip"):
            waiting.refuse(reply, "I move the cards myself, so every move and turn stands.")
        elif command.name == "skip" and waiting.may_skip(reply):
            board.move(Move.TURN, board.play.after(seat))
            self._announce(f"{board.name(seat)} misses a turn.")
            return True
        elif command.name == "skip" or not board.may_speak_for(seat, reply):
            waiting.refuse(reply, f"It is {waiting.title}.")
        else:
            return self._move(Move(command.name), list(command.numbers), reply, waiting)
        return False

    def _move(self, move: Move, places: list[int], reply: Reply, waiting: Waiting) -> bool:
        board, seat, name = self._board, waiting.seat, self._board.name(waiting.seat)
        if fault := board.play.fault(move, seat, places):
            waiting.refuse(reply, fault)
            return False
        if move is Move.CALL and not reply.is_from_a_phone and not self._is_calling(seat):
            self._talk.say(f"No call. {waiting.title}.")
            return False
        board.move(move, seat, places)
        if move is Move.SWAP:
            # Onlookers can tell a player's two cards apart only if those keep their places.
            given = (
                f"their {'first' if places[1] == 1 else 'second'} card"
                if board.house.fixed_hands
                else "a card"
            )
            self._announce(f"{name} swaps {given} for {_cards(places[:1])}.", places[:1])
            self._talk.say(briefing.swaps_used(board, seat))
        elif move is Move.SHUFFLE:
            self._announce(f"{name} shuffles {_shuffled(places)}.", places)
        return True

    def _is_calling(self, seat: int) -> bool:
        with self._board.session.only_for(seat):
            return self._talk.confirm(f"Is that {self._board.name(seat)} calling?", "calling")

    def _announce(self, news: str, touched: Sequence[int] = ()) -> None:
        self._news, self._touched = news, tuple(touched)
        self._talk.say(news, view=self._board.covered(news, touched))

    def _look(self, seat: int, places: list[int]) -> None:
        """As with real cards, the turn lasts until the player puts them back."""
        board, name = self._board, self._board.name(seat)
        news = f"{name} sneaks a look at {_cards(places)}."
        waiting = Waiting(board, seat, f"{name} is looking", news)
        waiting.offer("Your Sneak", moves=[_PUT_BACK], sneak=places)
        self._announce(news, places)
        with self._talk.moment(help=f"{name} taps Put them back. Or say keeper, next."):
            while not board.out_of_touch(seat):
                reply = self._talk.hear(_LOOKING, nudge=f"{name}, tap Put them back.")
                if reply.says(*_LOOKED) and board.may_speak_for(seat, reply):
                    break

    def _buttons(self, seat: int) -> list[MoveButton]:
        limit, swaps = self._board.house.limit, self._board.play.swaps_left(seat)
        swap = MoveButton(
            "Swap", "swap", f"Trade a card. {counted(swaps, 'Swap')} left", (1, 1), hand_card=True
        )
        order = "" if limit == 2 else ". Each goes to the next place you tap"
        return [
            MoveButton("Sneak", "sneak", f"Look at up to {limit} cards", (1, limit)),
            MoveButton("Shuffle", "shuffle", f"Make cards change places, unseen{order}", (2, limit)),
            *([swap] if swaps else []),
            CALL_BUTTON,
        ]


def _cards(places: Sequence[int]) -> str:
    return f"{'card' if len(places) == 1 else 'cards'} {listed([str(place) for place in places])}"


def _shuffled(places: Sequence[int]) -> str:
    if len(places) == 2:
        return _cards(places)
    return listed(
        [f"{here} to {there}" for here, there in zip(places, [*places[1:], places[0]], strict=True)]
    )
