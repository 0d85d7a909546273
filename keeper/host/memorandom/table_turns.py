"""Turns taken with real cards. keeper keeps quiet until the call, unless it was asked to track the moves."""

from keeper.games.memorandom_play import Move
from keeper.host.conversation.reply import Reply
from keeper.host.memorandom import briefing
from keeper.host.memorandom.board import Board
from keeper.host.phones import MoveButton
from keeper.language.intents.intent import UNKNOWN, Intent
from keeper.language.intents.question import Choice

_MOVES = ("sneak", "shuffle", "swap")
_COMMANDS = ("call", *_MOVES, "undo", "set-turn", "skip", "track", "stop-tracking")
_SHALL_I_TRACK = "I'm not tracking moves. Shall I, from now on?"
_TRACKING_HELP = (
    "After each move, say keeper, then sneak, shuffle or swap. To mend it: undo, or set the turn."
)
CALL_BUTTON = MoveButton("Call MemoRandom!", "keeper MemoRandom", "Only at the start of your turn")


class TableTurns:
    def __init__(self, board: Board) -> None:
        self._board, self._talk = board, board.talk

    def until_the_call(self) -> None:
        board = self._board
        if board.play.caller is not None:
            return
        for seat in board.seats:
            board.hand(seat, board.heading, moves=[CALL_BUTTON])
        if not board.round.moves and not board.resumed:
            self._talk.say(f"{board.name(board.play.turn)} starts.")
        elif board.house.tracking:
            self._talk.say(briefing.whose_turn(self._board))
        self._talk.prepare("Who called?", *(briefing.call_by(board, seat) for seat in board.seats))
        while board.play.caller is None:
            moves = _TRACKING_HELP if board.house.tracking else "Sneak, Shuffle or Swap."
            with self._talk.moment(
                f"{board.heading}. Nobody has called yet.", f"{moves} {briefing.HOW_TO_CALL}"
            ):
                reply = self._talk.until(*_COMMANDS, asked=False, choices=self._buttons())
                if reply and reply.intent:
                    self._obey(reply.intent, reply)

    def _buttons(self) -> list[Choice]:
        """A phone has its own button for its own call."""
        moves = (*_MOVES, "undo") if self._board.house.tracking else ()
        call = Choice("Someone has called", Intent("call"), table_only=True)
        return [call, *(Choice(move.capitalize(), Intent(move)) for move in moves)]

    def _obey(self, command: Intent, reply: Reply) -> None:
        board, name = self._board, command.name
        if name == "call":
            self._call(reply)
        elif name == "stop-tracking":
            board.agree(tracking=False)
            self._talk.say("I'll keep quiet until someone calls.")
        elif not board.house.tracking:
            self._offer_tracking(name)
        elif name in _MOVES:
            self._move(Move(name))
        elif name == "undo":
            self._undo()
        elif name == "track":
            self._talk.say(briefing.whose_turn(self._board))
        elif name == "skip":
            self._hand_turn(board.play.after(board.play.turn))
        else:
            seat = board.session.seat_in(command, board.seats)
            self._hand_turn(
                board.session.ask_seat("Whose turn is it?", board.seats) if seat is None else seat
            )

    def _call(self, reply: Reply) -> None:
        """The game's name comes up in talk, so a spoken call that names nobody is confirmed."""
        board, turn = self._board, self._board.play.turn
        tracking, caller = board.house.tracking, board.speaker(reply)
        caller = reply.one_of(board.seats) if caller is None else caller
        if caller is None and tracking:
            answer = self._talk.confirmation(f"Is that {board.name(turn)} calling?", "calling")
            caller = turn if answer.yes_no else answer.one_of([seat for seat in board.seats if seat != turn])
        if caller is None:
            caller = board.session.ask_seat("Who called?", board.seats, or_nobody=True)
        if caller == UNKNOWN:
            self._talk.say("No call. Play on.")
        elif tracking and caller != turn:
            self._talk.say(
                f"{board.name(caller)}, a call has to wait for your own turn. No penalty.",
                f"{briefing.whose_turn(self._board)} If I've lost track, say keeper, set the turn.",
            )
        else:
            board.move(Move.CALL, caller)

    def _move(self, move: Move) -> None:
        """Only the move's name is taken: which cards were touched is for the players to remember."""
        board, seat = self._board, self._board.play.turn
        if fault := board.play.fault(move, seat):
            self._talk.say(f"{board.name(seat)}: {fault}")
            return
        board.move(move, seat)
        swap = briefing.swaps_used(board, seat) if move is Move.SWAP else ""
        self._talk.say(swap, briefing.whose_turn(self._board))

    def _undo(self) -> None:
        board = self._board
        if last := board.play.last_move:
            board.move(Move.UNDO, last.seat)
        self._talk.say("Undone." if last else "There is no move to undo.", briefing.whose_turn(self._board))

    def _hand_turn(self, seat: int) -> None:
        self._board.move(Move.TURN, seat)
        self._talk.say(briefing.whose_turn(self._board))

    def _offer_tracking(self, name: str) -> None:
        board = self._board
        if name in ("undo", "skip"):
            self._talk.say(f"There is nothing to {name}.", briefing.HOW_TO_CALL)
        elif name == "track" or self._talk.confirm(_SHALL_I_TRACK, "offer", "call", otherwise="Play on."):
            board.agree(tracking=True)
            self._talk.explain(_TRACKING_HELP, "I'll count Swaps from here.")
            self._hand_turn(board.session.ask_seat("Who moves next?", board.seats))
