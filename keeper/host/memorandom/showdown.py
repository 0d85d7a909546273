"""After the flip: each claim is judged in turn, by the table or from the cards themselves."""

from collections.abc import Sequence
from enum import Enum

from keeper.games.facts import Scored
from keeper.games.memorandom import (
    HAND,
    Claim,
    Finding,
    PlayingCard,
    check_cards,
    judge,
    points_for,
    spoken_list,
)
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.reveal import Reveal
from keeper.host.memorandom import briefing
from keeper.host.memorandom.board import PASS, Board, numbers_of
from keeper.host.views import MarkedAnswer, MarkedSheet, Notice, View
from keeper.language.expect import Kind
from keeper.language.intents import question as questions
from keeper.language.intents.intent import Cards, Intent
from keeper.language.intents.question import Choice, Question
from keeper.language.numbers import number_word
from keeper.problem import Problem


class _Call(Enum):
    """What the table makes of a claim."""

    GOOD = ("good-claim", "yes")
    BAD = ("bad-claim", "no")
    CHECK = ("you-decide", "check", "why")
    BACK = ("undo",)


_CALLS = {intent: call for call in _Call for intent in call.value}
_CARDS = Question(Kind.CARDS, ("cancel", "undo", "skip", "no", "cards", "wait")).offering("cancel")
_VERDICT = questions.yes_no(*_CALLS).offering(
    Choice("It is good", Intent("yes")),
    Choice("It is not", Intent("no")),
    Choice("Check the cards", Intent("check")),
)
_FLIP = "Turn the grid over, and show your hands."
_CARDS_HINT = "Say each card's number, colour and shape, or wild. Say no to start again, or cancel."


class Showdown:
    def __init__(self, board: Board) -> None:
        self.board, self._talk = board, board.talk
        self._order = board.play.claim_order()
        self._reasons: dict[int, str] = {}
        self._given: dict[int, int] = {}  # the points that went with those reasons
        self._reveal = Reveal(board.talk)

    def judge_each_claim(self) -> None:
        board, dealt = self.board, bool(self.board.play.grid)
        for seat in board.seats:
            board.session.hand(seat, None)
        flip = "Here is the grid." if dealt else self._talk.instruction(_FLIP, "Turn everything over.")
        self._talk.say("Locked.", flip, view=self._view("The grid is turned over"))
        waiting = [seat for seat in self._order if seat not in board.round.points]
        with self._talk.moment(f"{board.heading}. We are judging the claims."):
            while waiting := [seat for seat in waiting if seat in board.seats]:
                with board.session.asking(waiting[0], board.round), board.session.not_for(waiting[0]):
                    if self._judge(waiting[0]):
                        waiting.pop(0)
                    elif earlier := [
                        s
                        for s in self._order
                        if s not in waiting and s in board.round.points and board.claim(s)
                    ]:
                        waiting = self._order[self._order.index(earlier[-1]) :]
        self._talk.table.show(self.marks())

    def marks(self) -> View:
        return self._view(f"{self.board.heading}: the claims")

    def query(self, command: str) -> None:
        """Explain a verdict. If keeper has no reason for it, or is asked to check, the cards settle it."""
        board = self.board
        seats = [seat for seat in self._order if board.claim(seat) and seat in board.round.points]
        if not seats:
            self._talk.say("There is no verdict to check.")
            return
        seat = board.session.ask_seat("Whose claim?", seats)
        claim = board.claim(seat)
        self._talk.say(f"{board.name(seat)} claimed {claim}.")
        if command == "why" and seat in self._reasons:
            self._talk.explain(self._reasons[seat])
            return
        with board.session.not_for(seat):
            finding = claim and self._from_the_cards(seat, claim)
        if finding:
            self._reveal = Reveal(self._talk)  # whatever was skipped, this reason was asked for
            self._score(seat, finding)

    def _judge(self, seat: int) -> bool:
        """False if the table wants to go back to the claim before."""
        board, claim = self.board, self.board.claim(seat)
        if claim is None:
            self._score(seat, Finding(False, ""))
            return True
        claimed = f"{board.name(seat)} claimed {claim}."
        self._talk.table.show(self._view(claimed, claim))
        self._talk.prepare(*_outcomes(board.name(seat)).values())
        finding = None
        while finding is None:
            if board.play.grid:
                self._reveal.tell(claimed)
            call = _Call.CHECK if board.play.grid else self._ask_the_table(claimed)
            if call is _Call.BACK:
                return False
            finding = (
                self._from_the_cards(seat, claim) if call is _Call.CHECK else Finding(call is _Call.GOOD, "")
            )
        self._score(seat, finding)
        return True

    def _ask_the_table(self, claimed: str) -> _Call:
        def read(reply: Reply) -> _Call | None:
            return _CALLS.get(reply.intent.name) if reply.intent else None

        question = f"{claimed} Is it good?" + self._talk.instruction(" Or I can check.")
        hint = f"{briefing.what_makes_a_set(self.board.house)} Say yes, no, or check to read me the cards."
        return self._talk.ask(question, _VERDICT, read, hint)

    def _from_the_cards(self, seat: int, claim: Claim) -> Finding | None:
        """None if the table gave up reading them out."""
        board, tier = self.board, self.board.house.level
        if board.play.grid:
            return board.play.finding(seat, claim)
        line = self._take_cards(f"the {claim.line.name}", tier.size)
        if line is None:
            return None
        if not all(card.fits(claim.rank) for card in line):
            return judge(tier, claim.rank, line, ())
        hand = self._take_cards(f"{board.name(seat)}'s hand", HAND, line)
        return None if hand is None else judge(tier, claim.rank, line, hand)

    def _take_cards(
        self, where: str, count: int, seen: Sequence[PlayingCard] = ()
    ) -> list[PlayingCard] | None:
        """The cards may come in one breath or several. They are read back before they count."""
        opening = f"Read me the {number_word(count)} cards in {where}."
        cards: list[PlayingCard] = []
        question = opening + self._talk.instruction(" For example: two red circles, wild.")
        while True:
            self._talk.table.show(Notice(f"Cards in {where}", tuple(card.spoken for card in cards)))
            reply = self._talk.ask(question, _CARDS, _if_about_cards, _CARDS_HINT)
            if reply.says("skip", "cancel"):
                return None
            read_out = reply.of(Cards) or Cards("cards")
            if read_out.trouble:
                question = f"{read_out.trouble} Say that again?"
                continue
            more = read_out.cards
            cards = [*cards, *more] if more else []
            if fault := self._fault(cards, count, seen):
                cards, question = [], f"{fault} Again, from the first card."
            elif len(cards) < count:
                question = (
                    f"{spoken_list(more).capitalize()}. Next?" if more else f"Starting again. {opening}"
                )
            elif self._talk.confirm(f"I heard {spoken_list(cards)}. Right?"):
                return cards
            else:
                cards, question = [], opening

    def _fault(self, cards: Sequence[PlayingCard], count: int, seen: Sequence[PlayingCard]) -> str | None:
        if len(cards) > count:
            return f"That makes {number_word(len(cards))} cards, and I need {number_word(count)}."
        try:
            check_cards([*seen, *cards], self.board.house.wilds)
        except Problem as problem:
            return str(problem)
        return None

    def _score(self, seat: int, finding: Finding) -> None:
        board, name, claim = self.board, self.board.name(seat), self.board.claim(seat)
        points = points_for(finding.valid, called=seat == board.play.caller)
        board.record(Scored(seat, points))
        self._given[seat] = points
        self._reasons.pop(seat, None)
        if finding.reason:
            self._reasons[seat] = finding.reason
        if claim or points:
            outcome = _outcomes(name)[points]
            self._talk.table.show(self._view(outcome, claim))
            self._reveal.tell(finding.reason, outcome, scores=[outcome])
        else:
            self._talk.table.show(self._view(f"{name} passed"))

    def _view(self, title: str, claim: Claim | None = None) -> View:
        sheets = [self._sheet(seat) for seat in self._order if seat in self.board.round.points]
        return self.board.uncovered(title.rstrip("."), sheets, numbers_of(claim))

    def _changed(self) -> set[int]:
        return {seat for seat, points in self._given.items() if self.board.round.points[seat] != points}

    def _sheet(self, seat: int) -> MarkedSheet:
        board, points, play = self.board, self.board.round.points[seat], self.board.play
        held = f"Hand: {spoken_list(play.hands[seat])}." if play.grid else ""
        why = "Changed by the table." if seat in self._changed() else self._reasons.get(seat, "")
        cost = "A caller who is wrong loses a point." if points < 0 else ""
        reason = " ".join(filter(None, (why, cost, held)))
        claim = board.claim(seat)
        verdict = "right" if points > 0 else "wrong" if claim or points else ""
        answer = MarkedAnswer(str(claim or PASS), verdict, reason)
        return MarkedSheet(board.name(seat), points, (answer,))


def _outcomes(name: str) -> dict[int, str]:
    return {1: f"A point for {name}.", 0: f"No point for {name}.", -1: f"{name} called, so loses a point."}


def _if_about_cards(reply: Reply) -> Reply | None:
    return reply if reply.says("cards", "skip", "cancel", "undo", "no") else None
