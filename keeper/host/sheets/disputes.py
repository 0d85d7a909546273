"""Questioning a verdict. The table has the last word, and what it decides holds for everyone."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace

from keeper.games.facts import Locked, Ruled
from keeper.games.game import Round
from keeper.host.conversation.routines import LEFT_AS_IT_WAS, SAY_AGAIN, Handler
from keeper.host.rounds.session import Session
from keeper.host.sheets.marking import Marking
from keeper.host.sheets.sheet import Sheets, quoted
from keeper.language.intents.intent import EARLIER, LAST, Dispute, Intent
from keeper.prose import counted

Hearing = Callable[[Round, Dispute], None]


class Disputes:
    """What can be asked about any marked sheet."""

    def __init__(self, session: Session, sheets: Sheets) -> None:
        self.session, self.talk, self.sheets = session, session.talk, sheets
        self._queried: tuple[int, Round] | None = None  # how many deals there had been, and about which

    def commands(self) -> dict[str, Handler]:
        disputes = {name: self._once_uncovered(dispute) for name, dispute in self.disputes().items()}
        return {**disputes, "repeat": self._repeat}

    def disputes(self) -> dict[str, Hearing]:
        answers = self.sheets.read_key
        return {"why": self._why, "check": self._why, "misheard": self._misheard, "past-answers": answers}

    def re_mark(self, round_: Round, change: Ruled | Locked) -> None:
        trial = deepcopy(round_)
        trial.apply(change)
        scores = Marking(self.session, self.sheets, trial).new_scores()
        self.session.record(replace(change, scores=scores), round_)
        name = self.session.setup.scorer_name
        news = [f"{name(scored.seat)} now has {counted(scored.points, 'point')}." for scored in scores]
        self.talk.say(*news or ["No sheet that I marked changes."])

    def closeness(self, round_: Round, wording: str) -> int:
        """Above 0 if the wording could be about this round's card."""
        return 0

    def _once_uncovered(self, dispute: Hearing) -> Handler:
        def handle(command: Dispute) -> None:
            game = self.session.game
            if command.kind == EARLIER:
                command = replace(command, round=self.session.ask_round())
            if (round_ := self._round_meant(command)) is None and command.round:
                self.talk.say("That round's card has not been uncovered.")
            elif round_ is None:
                earlier = "For an earlier round, say which, as in: keeper, why, in round one."
                self.talk.say("Not until this card is uncovered.", earlier * bool(game.scored_rounds))
            elif round_.card is None:
                self.talk.say(
                    "I don't know this card, so the reader decides. You can say keeper, change a score."
                )
            else:
                self.talk.say(f"For round {round_.turn.number}:" * (round_ is not game.rounds[-1]))
                self._queried = len(game.rounds), round_
                dispute(round_, command)

        return handle

    def _round_meant(self, command: Dispute) -> Round | None:
        """Only among those that have been revealed, so the card in play is never consulted."""
        rounds = self.session.game.rounds
        if not rounds:
            return None
        # A card that has been dealt a second time is a secret again.
        hidden = rounds[-1].card.code if rounds[-1].card and not rounds[-1].revealed else None
        known = [
            r for r in reversed(rounds) if r.revealed and not (r.void or (r.card and r.card.code == hidden))
        ]
        if command.round == LAST:
            named = next((r for r in known if r.closed and r.counts), None)
            known = [r for r in known if named and r.counts and r.turn.number == named.turn.number]
        elif command.round:
            known = [r for r in known if r.counts and r.turn.number == command.round]
        closest = max(known, key=lambda round_: self.closeness(round_, command.words), default=None)
        if closest and (command.round or self.closeness(closest, command.words)):
            return closest
        follows_a_check = command.name in ("accept", "refuse") and not command.words
        if follows_a_check and self._queried and self._queried[0] == len(rounds):
            return self._queried[1]
        return closest if closest is rounds[-1] or self.session.game.ended else None

    def _repeat(self, request: Intent) -> None:
        """ "The third one again" is about the answers for as long as they are out."""
        rounds = self.session.game.rounds
        if not (request.numbers or request.kind):
            self.talk.obey(Intent(SAY_AGAIN))
        elif rounds and rounds[-1].revealed and not rounds[-1].void:
            self.sheets.read_key(rounds[-1], request)
        else:
            self.talk.obey(Intent("card-again"))

    def _why(self, round_: Round, command: Dispute) -> None:
        seats = list(round_.sheets)
        if not seats:
            self.talk.explain("I haven't seen the sheets. The answers were:", *self.sheets.key(round_))
            return
        seat = self.session.seat_in(command, seats)
        seat = self.session.ask_seat("Which player?", seats) if seat is None else seat
        sheet = self.sheets.mark(round_, seat)
        reasons = [*self.sheets.explain(sheet, "wrong"), *self.sheets.explain(sheet, "borderline")]
        self.talk.explain(
            *reasons or ["Every answer given scored." if sheet.answers else "That sheet was empty."]
        )

    def _misheard(self, round_: Round, command: Dispute) -> None:
        if not round_.sheets:
            self.talk.say("I took down no sheet. To mend a number, say keeper, change a score.")
            return
        seat = self.session.sender(self.talk.sender)
        if seat not in round_.sheets or seat is None:
            seat = self.session.ask_seat("Which player?", list(round_.sheets))
        answers, words = self.sheets.mend(round_, round_.sheets[seat], command.words)
        agreeing = (
            "Is that what you said" if self.session.setup.solo else "Does the table agree that was given"
        )
        if self.session.agrees(
            f"{quoted(words)}. {agreeing} before the reveal?", "ruling", otherwise=LEFT_AS_IT_WAS
        ):
            self.re_mark(round_, Locked(seat, answers, misheard=True))
