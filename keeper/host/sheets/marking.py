"""The reveal: keeper marks the sheets that it holds, and takes the scores of those on paper."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from keeper.games.facts import Scored
from keeper.games.game import Round
from keeper.games.recall import coop_target_for
from keeper.games.setup import Way
from keeper.host.conversation.reveal import Reveal
from keeper.host.conversation.routines import at_once
from keeper.host.rounds.session import Session
from keeper.host.sheets.sheet import Sheets
from keeper.host.table import Line
from keeper.host.views import MarkedSheet, Notice, View
from keeper.language.intents import question as questions
from keeper.language.intents.intent import Intent, Scores
from keeper.prose import counted

_HOW_TO_SCORE = "Tell me each score, or say mark it."


class Marking:
    def __init__(self, session: Session, sheets: Sheets, round_: Round) -> None:
        self._session, self._talk, self._sheets, self._round = session, session.talk, sheets, round_

    def score(self) -> None:
        round_ = self._round
        marked = self._marked()
        for seat in marked:
            if seat not in round_.points:
                self._session.record(self._sheets.scored(round_, seat), round_)
        for scored in self.new_scores():
            self._session.record(scored, round_)
        on_paper = [seat for seat in self._session.game.still_in(round_) if seat not in round_.points]
        self.show()
        again = partial(self._sheets.read_key, round_)
        with self._talk.moment("The card is uncovered, and we are scoring.", card_again=again):
            reveal = Reveal(self._talk)
            self._read_key(on_paper, reveal)
            for seat, sheet in marked.items():
                self._announce(seat, sheet, reveal)
            # To learn how it goes, one score is enough.
            asked = on_paper[:1] if round_.practice else on_paper
            _PaperScores(self._session, self._sheets, round_).take(asked, self._paper_scored)

    def new_scores(self) -> tuple[Scored, ...]:
        """What disputes have changed. A score that the table set by hand moves as much as the marking."""
        round_, setup, scores = self._round, self._session.setup, []
        for seat, (sheet, rulings) in sorted(round_.outdated.items()) if round_.card else ():
            before = self._sheets.mark(replace(round_, sheets={seat: sheet}, rulings=rulings), seat).points
            gain = self._sheets.mark(round_, seat).points - before
            points = min(max(round_.points[seat] + gain, 0), self._session.game.most(round_))
            if points != round_.points[seat]:
                # Alone, there is no table to agree, so the score says that it was overruled.
                scores.append(replace(self._sheets.scored(round_, seat), points=points, adjusted=setup.solo))
        return tuple(scores)

    def show(self) -> None:
        self._talk.table.show(self.view())
        self.hand_out()

    def view(self) -> View:
        round_, sheets = self._round, tuple(self._with_their_points().values())
        if not round_.card:
            return Notice("Scoring", tuple(f"{sheet.who}: {sheet.points}" for sheet in sheets))
        return self._sheets.reveal(
            round_, "Practice" if round_.practice else f"Round {round_.turn.number}", sheets
        )

    def hand_out(self) -> None:
        setup = self._session.setup
        for seat, sheet in self._with_their_points().items():
            for holder in range(len(setup.seats)) if setup.coop else [seat]:
                self._session.hand(holder, sheet)

    def _with_their_points(self) -> dict[int, MarkedSheet]:
        marked, name = self._marked(), self._session.setup.scorer_name
        return {
            seat: MarkedSheet(name(seat), points, marked[seat].answers if seat in marked else ())
            for seat, points in self._round.points.items()
        }

    def _marked(self) -> dict[int, MarkedSheet]:
        round_ = self._round
        seats = [seat for seat in round_.turn.seats if seat in round_.sheets and round_.card]
        return {seat: self._sheets.mark(round_, seat) for seat in seats}

    def _read_key(self, on_paper: list[int], reveal: Reveal) -> None:
        if self._round.turn.reader is not None or not self._round.card:
            return
        if len(on_paper) > 1:
            passing = "Pass your sheets left, to be marked."
            self._talk.say(self._talk.instruction(passing, "Sheets to the left."))
        elif on_paper and not self._session.setup.solo:
            passing = self._talk.instruction("have a neighbour mark your sheet", "pass your sheet")
            self._talk.say(f"{self._session.name(on_paper[0])}, {passing}.")
        key = self._sheets.key_to_mark_by(self._round)
        reveal.speak(Line("The answers are:"), *key if on_paper else map(at_once, key))
        if reveal.is_skipped and on_paper:
            self._talk.say(self._talk.instruction("If a marker needs them, say keeper, repeat the answers."))

    def _paper_scored(self, seat: int) -> None:
        self.show()
        if sheet := self._marked().get(seat):
            self._announce(seat, sheet, Reveal(self._talk))

    def _announce(self, seat: int, sheet: MarkedSheet, reveal: Reveal) -> None:
        game, setup, points = self._session.game, self._session.setup, self._round.points[seat]
        who = "You score" if self._session.is_nameless_and_alone() else f"{sheet.who}:"
        score = [f"{who} {points} out of {game.most(self._round)}."]
        if points == game.most(self._round):
            score.append(self._talk.warmth.about("full-card"))
        elif game.coop_target() and points >= coop_target_for(game.most(self._round)):
            score.append("That is on target.")
        elif not game.is_a_contest and 3 * points < game.most(self._round):
            score.append(self._talk.warmth.about("hard-card"))
        reasons = self._sheets.explain(sheet, "borderline")
        on_a_phone = not setup.coop and setup.seats[seat].way is Way.PHONE  # it shows its own reasons
        # For a row that is mostly wrong, the reasons would only be the answers over again.
        if not on_a_phone and (points > 2 or not self._sheets.choices):
            reasons += self._sheets.explain(sheet, "wrong")
        practice = "That was practice, so it isn't added." * self._round.practice
        reveal.tell(*score, *reasons, practice, scores=[*score, practice])


class _PaperScores:
    """The scores of sheets that keeper has not seen. One may be read out to be marked instead."""

    def __init__(self, session: Session, sheets: Sheets, round_: Round) -> None:
        self._session, self._talk, self._sheets, self._round = session, session.talk, sheets, round_
        self._waiting: list[int] = []
        self._called: list[int] = []

    def take(self, seats: list[int], scored: Callable[[int], None]) -> None:
        """Scores may come in any order, several at once. `scored` is told of each seat as it is settled."""
        if seats and self._round.card:
            for_practice = "For practice, I'll take just one score." * self._round.practice
            self._talk.say(for_practice or self._talk.instruction(_HOW_TO_SCORE))
        self._waiting = list(seats)
        while waiting := [seat for seat in self._waiting if seat in self._session.game.still_in(self._round)]:
            self._waiting, settled = waiting, []
            with self._session.asking_scorer(waiting[0], self._round):
                settled = self._settle(waiting[0], self._ask(waiting[0]))
            for seat in settled:
                self._waiting = [other for other in self._waiting if other != seat]
                self._called = [*(other for other in self._called if other != seat), seat]
                scored(seat)

    def _ask(self, seat: int) -> Intent:
        round_, setup = self._round, self._session.setup
        who, most = setup.scorer_name(seat), self._session.game.most(round_)
        if not round_.card and any(round_.sheets.get(seat, ())):
            self._talk.say(f"{who} said:", *(answer or "blank" for answer in round_.sheets[seat]))
        others = [
            "repeat",
            "a-line",
            "skip",
            "leave",
            "check",
            *["take-answers"] * bool(round_.card),
            *["undo"] * bool(self._called),
        ]
        hint = f"Say a number from 0 to {most}." + " Or say mark it." * bool(round_.card)
        question = questions.scores(seat, most, *others)
        self._talk.prepare(*(f"{counted(points, 'point')}." for points in range(most + 1)))
        return self._talk.ask(
            f"Score for {who}?", question, lambda reply: reply.says("scores", "later", *others), hint
        )

    def _settle(self, asked: int, intent: Intent) -> list[int]:
        """The seats that this gives a score."""
        match intent:
            case Intent(name="take-answers"):
                self._take_sheet(asked)
                return [asked]
            case Scores():
                return self._record(asked, intent)
            case Intent(name="later" | "skip"):
                self._waiting = [*self._waiting[1:], asked]
                self._talk.say(
                    "I'll come back to that one." if self._waiting[1:] else "That is the last one."
                )
            case Intent(name="undo"):
                self._waiting.insert(0, self._called.pop())
            case Intent(name="leave" | "check"):
                self._talk.obey(intent)
            case _ if intent.numbers or intent.kind:
                self._sheets.read_key(self._round, intent)
        return []

    def _record(self, asked: int, intent: Scores) -> list[int]:
        setup, scores = self._session.setup, dict(intent.scores)
        if intent.corrects and self._called:
            scores = {self._called[-1]: intent.scores[0][1]}  # "sorry, five" is about the score just given
        elif setup.coop:
            scores = {asked: intent.scores[0][1]}
        scores = {seat: points for seat, points in scores.items() if seat in (*self._waiting, *self._called)}
        for seat, points in scores.items():
            overrules = seat in self._round.sheets and seat in self._called
            self._session.record(Scored(seat, points, adjusted=overrules), self._round)
            whose = "" if list(scores) == [asked] else f"{setup.scorer_name(seat)}: "
            is_full = points == self._session.game.most(self._round)
            self._talk.say(
                f"{whose}{counted(points, 'point')}.", self._talk.warmth.about("full-card") if is_full else ""
            )
        self._talk.say("" if scores else "That player has no paper to score. Say keeper, change a score.")
        return list(scores)

    def _take_sheet(self, seat: int) -> None:
        prompt = "Read it as written."
        if not self._sheets.choices:
            prompt = self._talk.instruction(f"{prompt} Then say keeper, finished.", prompt)
        self._sheets.take_down(self._round, seat, prompt)
        self._session.record(self._sheets.scored(self._round, seat), self._round)
