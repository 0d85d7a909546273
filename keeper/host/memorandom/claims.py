"""Taking everyone's claim while the grid is still face down: the caller first, then in turn."""

from contextlib import nullcontext
from dataclasses import replace
from enum import Enum, auto

from keeper.games.facts import Drafted
from keeper.games.memorandom import Claim, Rank, claims_of, lines_of
from keeper.games.memorandom_play import Move
from keeper.host.conversation.reply import Reply
from keeper.host.memorandom import briefing
from keeper.host.memorandom.board import PASS, Board, Waiting, numbers_of
from keeper.host.phones import ClaimButtons, GridLine
from keeper.host.rounds.roll import Roll
from keeper.host.table import Line
from keeper.host.views import Notice
from keeper.language.claims import mended, read_claim
from keeper.language.claims.words import Ambiguous, Impossible, Unreadable
from keeper.language.expect import Kind
from keeper.language.intents import question as questions
from keeper.language.intents.intent import Claiming, Intent
from keeper.language.intents.question import Choice, Question

_CLAIM = Question(Kind.CLAIM, ("undo", "skip", "same-claim", "leave", "claim", "no", "wait"))
_LOCKING = questions.commands("next", "claim").offering(Choice("Lock my claim", Intent("next"), each=True))
_CHANGING_SECONDS = 10
_EXAMPLE = "Name a colour, shape or number, and a line, as in: circles on the top row."


class _Step(Enum):
    TAKEN = auto()
    BACK = auto()  # to the claim before, or to the call
    ASKED = auto()  # for the part that is missing


def take_claims(board: Board) -> bool:
    """True once every claim is agreed, or False if the call was taken back."""
    return _Claims(board).take()


class _Claims:
    def __init__(self, board: Board) -> None:
        self._board, self._talk = board, board.talk
        self._so_far = self._question = ""  # the words of an unfinished claim, and what would finish it
        self._tapped: set[int] = set()

    @property
    def _order(self) -> list[int]:
        return self._board.play.claim_order()

    def take(self) -> bool:
        board, talk, caller = self._board, self._talk, self._order[0]
        called = briefing.call_by(board, caller)
        stop = "" if board.play.grid else talk.instruction("Leave the grid face down.")
        where = f"{board.heading}. {board.name(caller)} has called, and I am taking the claims."
        claims = (Claiming("claim", words=words, is_exact=True) for words in (*self._by_wording(), PASS))
        with (
            talk.moment(where),
            talk.buttons.on_cards(Choice(each.words, each, each=True) for each in claims),
        ):
            talk.say(called, stop, view=board.covered(called))
            while waiting := [seat for seat in self._order if seat not in board.round.drafts]:
                with board.session.asking(waiting[0], board.round):
                    if not self._take(waiting[0]) and waiting[0] == caller and self._take_back_the_call():
                        return False
            while objection := self._objection():
                self._mend(objection)
        return True

    def _mend(self, objection: Reply) -> None:
        board, seat = self._board, objection.one_of(self._order)
        if self._is_a_change(objection):
            self._change(objection)
        elif seat is None:
            self._take(board.session.ask_seat("Whose claim is wrong?", self._order))
        else:
            self._take(seat, objection.of(Claiming))

    def _take(self, seat: int, mending: Claiming | None = None) -> bool:
        """Ask until this seat has a claim. False if they backed out."""
        board = self._board
        waiting = Waiting(board, seat, f"{board.name(seat)}'s claim", *self._claims_so_far())
        waiting.claim_of = self._buttons_to_change
        waiting.offer("Your claim", claim=self._buttons(seat))
        self._so_far, self._question = "", self._prompt(seat)
        if mending:
            self._so_far = str(board.claim(seat) or PASS)
        step = self._read(seat, mending)
        while step is not _Step.TAKEN:
            waiting.watch_phone()
            hint = _EXAMPLE if seat == self._order[0] else f"{_EXAMPLE} Or say pass."
            step = self._talk.ask(
                self._question,
                _CLAIM.offering(*waiting.choices, *self._choices_for_the_table(seat), *self._way_back(seat)),
                lambda reply: self._hear(reply, waiting),
                f"{hint} {briefing.which_way_up(board)}",
                on_phone_news=lambda: _Step.ASKED if waiting.watch_phone() else None,
            )
            if step is _Step.BACK:
                return False
        return True

    def _hear(self, reply: Reply, waiting: Waiting) -> _Step | None:
        board, seat = self._board, waiting.seat
        if leaving := reply.says("leave"):
            self._talk.obey(leaving)
            return _Step.ASKED
        if reply.says("skip") and reply.meaning.to_keeper and waiting.may_skip(reply):
            return self._pass(seat)
        if board.speaker(reply) != seat and self._is_a_change(reply):
            self._change(reply)
            waiting.tell(*self._claims_so_far())
            return _Step.ASKED
        if not board.may_speak_for(seat, reply):
            waiting.refuse(reply, f"It is {waiting.title}. Claims go in turn.")
            self._question = ""
            return _Step.ASKED
        claiming = reply.of(Claiming)
        if not self._so_far and (reply.says("undo", "no") or (claiming and claiming.objects)):
            return self._go_back(seat, reply)
        if reply.says("undo"):
            self._so_far, self._question = "", self._prompt(seat)
            return _Step.ASKED
        if (
            (same := reply.says("same-claim"))
            and same.player is not None
            and (claim := board.claim(same.player))
        ):
            return self._note(seat, claim)
        is_exact = reply.is_from_a_phone and (claiming.is_exact if claiming else reply.says("skip"))
        self._tapped = self._tapped | {seat} if is_exact else self._tapped - {seat}
        return self._pass(seat) if reply.says("skip") else self._read(seat, claiming)

    def _is_a_change(self, reply: Reply) -> bool:
        seat, claiming = self._board.speaker(reply), reply.of(Claiming)
        words = PASS if reply.says("skip") and not reply.meaning.to_keeper else claiming and claiming.words
        may_be_made = words in self._by_wording() or (words == PASS and seat != self._order[0])
        return seat in self._board.round.drafts and may_be_made

    def _change(self, reply: Reply) -> None:
        seat = self._board.speaker(reply)
        assert seat is not None and reply.intent
        self._tapped.add(seat)
        self._note(seat, self._by_wording().get(reply.intent.words))

    def _by_wording(self) -> dict[str, Claim]:
        return {str(claim): claim for claim in claims_of(self._board.house.level.size)}

    def _go_back(self, seat: int, reply: Reply) -> _Step | None:
        """An objection straight after a read-back is about that claim, not the one now being asked for."""
        claiming = reply.of(Claiming)
        if seat == self._order[0] or seat in self._board.round.drafts:
            return self._read(seat, claiming) if claiming else _Step.BACK
        if reply.is_from_a_phone:
            return self._read(seat, claiming)
        self._take(self._order[self._order.index(seat) - 1], claiming)
        return _Step.BACK

    def _read(self, seat: int, claiming: Claiming | None) -> _Step | None:
        if claiming is None:
            return None
        said, size = mended(self._so_far, claiming.words), self._board.house.level.size
        try:
            claim = read_claim(said, size)
        except (Ambiguous, Impossible, Unreadable) as unclear:
            self._so_far, self._question = said, str(unclear)
            return _Step.ASKED
        return self._note(seat, claim) if claim else self._pass(seat)

    def _pass(self, seat: int) -> _Step:
        if seat != self._order[0] or self._caller_confirms(
            "A caller with no claim loses a point. Pass anyway?"
        ):
            return self._note(seat, None)
        self._so_far, self._question = "", self._prompt(seat)
        return _Step.ASKED

    def _note(self, seat: int, claim: Claim | None) -> _Step:
        board = self._board
        board.record(Drafted(seat, (str(claim) if claim else PASS,)))
        read_back = self._read_back(seat)
        self._talk.say(f"{read_back}.", view=board.covered(read_back, numbers_of(claim)))
        return _Step.TAKEN

    def _take_back_the_call(self) -> bool:
        """Only before any claim, since a claim tells the others something."""
        if not self._caller_confirms("Take back the call, and play on?"):
            return False
        self._board.move(Move.UNDO, self._order[0])
        self._talk.say("No call. Play on.", view=briefing.layout(self._board))
        return True

    def _caller_confirms(self, question: str) -> bool:
        """A caller whose phone has gone is in the hands of the others."""
        board, caller = self._board, self._order[0]
        with nullcontext() if board.out_of_touch(caller) else board.session.only_for(caller):
            return self._talk.confirm(question, "offer")

    def _last_change(self) -> Reply | None:
        """Tapped claims cannot have been misheard, so they lock by themselves."""
        talk, roll = self._talk, Roll(self._board.session)
        with talk.asking(_LOCKING), talk.buttons.waiting_for(lambda: self._changing() or roll.waiting()):
            talk.say(
                talk.instruction(f"The claims lock in {_CHANGING_SECONDS} seconds, or when you all tap Lock.")
            )
            while reply := self._before_the_lock():
                if self._is_a_change(reply):
                    return reply
                if reply.says("next"):
                    is_for_all = roll.is_complete_with(reply)
                    if is_for_all and not (reply.is_from_a_phone and self._changing()):
                        break
        return None

    def _before_the_lock(self) -> Reply | None:
        """The clock does not run while anyone is in the middle of a change."""
        if self._changing():
            return self._talk.hear(_LOCKING, unless=lambda: not self._changing())

        def is_wanted(reply: Reply) -> object:
            return reply.says("next") or self._is_a_change(reply) or self._changing()

        return self._talk.wait(Line("", after=_CHANGING_SECONDS), is_wanted, _LOCKING)

    def _changing(self) -> list[str]:
        phones = self._talk.table.phones
        return [each.name for each in phones.guests() if each.present and each.is_busy] if phones else []

    def _objection(self) -> Reply | None:
        board, claims = self._board, self._claims_so_far()
        for seat in board.seats:
            board.hand(seat, "The claims", *claims, claim=self._buttons_to_change(seat))
        if self._tapped == set(self._order):
            return self._last_change()

        def read(reply: Reply) -> Reply | None:
            is_an_answer = reply.of(Claiming) or reply.says("yes", "no", "undo", "change", "misheard")
            return reply if is_an_answer else None

        self._talk.prepare("Locked.")
        self._talk.table.show(Notice("Lock these claims?", claims))
        hint = f"I have: {'. '.join(claims)}. Say yes to lock them, or no to mend one."
        question = questions.yes_no("undo", "change", "misheard", "claim-change", "pause", topic="final")
        with self._talk.moment(repeat=lambda _: self._talk.say(hint)):
            reply = self._talk.ask("Did I get every claim right?", question, read, hint)
        return None if reply.yes_no else reply

    def _prompt(self, seat: int) -> str:
        board, instruction = self._board, self._talk.instruction
        if seat != self._order[0]:
            return f"{board.name(seat)}, your claim{instruction(', or pass')}?"
        return f"{board.name(seat)}, your claim?" + (
            "" if board.play.grid else instruction(" As in: circles on the top row.")
        )

    def _read_back(self, seat: int) -> str:
        claim = self._board.claim(seat)
        return f"{self._board.name(seat)}: {claim}" if claim else f"{self._board.name(seat)} passes"

    def _claims_so_far(self) -> tuple[str, ...]:
        return tuple(self._read_back(seat) for seat in self._order if seat in self._board.round.drafts)

    def _choices_for_the_table(self, seat: int) -> list[Choice]:
        """With real cards, anyone can have a claim entered: what the set shares, and then its line."""
        buttons = self._buttons(seat)
        lines, ranks = [line.name for line in buttons.lines], [*buttons.ranks, *[PASS] * buttons.may_pass]
        wordings = [] if self._board.play.grid else lines if self._so_far else ranks
        return [replace(choice, table_only=True) for choice in questions.worded(wordings)]

    def _way_back(self, seat: int) -> list[Choice]:
        if self._so_far:
            return [Choice("Start this claim again", Intent("undo"), table_only=True)]
        if seat == self._order[0] and seat not in self._board.round.drafts:
            return [Choice("Take back the call", Intent("undo"))]
        return [Choice("Back", Intent("undo"), table_only=True)]

    def _buttons_to_change(self, seat: int) -> ClaimButtons | None:
        made = self._board.round.drafts.get(seat)
        return replace(self._buttons(seat), made=made[0]) if made else None

    def _buttons(self, seat: int) -> ClaimButtons:
        lines = lines_of(self._board.house.level.size)
        return ClaimButtons(
            tuple(rank.value for rank in Rank),
            tuple(GridLine(line.name, tuple(place + 1 for place in line.places)) for line in lines),
            may_pass=seat != self._order[0],
        )
