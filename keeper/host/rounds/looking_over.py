"""After a round is scored: time to read the marks, and to query them."""

from dataclasses import replace

from keeper.games.game import Round
from keeper.host.conversation.reply import Reply
from keeper.host.rounds.corrections import set_score
from keeper.host.rounds.roll import Roll
from keeper.host.rounds.script import Script
from keeper.host.rounds.standings import totals_so_far
from keeper.host.table import Line
from keeper.language.intents import question as questions
from keeper.language.intents.intent import Intent, Scores
from keeper.language.intents.question import Choice

_DISPUTE_SECONDS = 5
_LONGEST_DISPUTE_SECONDS = 20
_READING_SECONDS = 30
_NEXT = questions.commands("next", "continue", "undo", "scores").offering(
    Choice("Next", Intent("next"), each=True)
)


def leave_time_to_look(script: Script, round_: Round) -> None:
    """The answers stay on view until the table has had its say."""
    if script.session.afterwards is None:
        _LookingOver(script, round_).wait()


class _LookingOver:
    def __init__(self, script: Script, round_: Round) -> None:
        self._script, self._talk, self._round = script, script.talk, round_
        self._roll, self._called_out = Roll(script.session), script.scores_called_out(round_)
        self._argued, self._reading = 0.0, _READING_SECONDS if script.talk.table.pages else 0

    def wait(self) -> None:
        script, talk, round_ = self._script, self._talk, self._round
        question = replace(_NEXT, most=script.score_range(round_)[1], just_asked=True)
        with (
            talk.moment(
                f"{script.heading(round_)} is scored.", f"{script.how_to_query} Or say keeper, next."
            ),
            talk.asking(question),
            talk.buttons.waiting_for(self._roll.waiting),
        ):
            talk.say("" if round_.practice else talk.instruction(script.how_to_query))
            talk.say(talk.instruction("Tap Next to go on.") if self._reading else "")
            talk.prepare(totals_so_far(script.game))
            while reply := talk.wait(self._silence(), self._is_for_now, question, unless=self._is_over):
                if reply.says("next", "continue") and not reply.is_from_a_phone:
                    return
                self._take(reply)

    def _silence(self) -> Line:
        """Once every phone has had its look, those with none still get their moment to speak up."""
        patience = self._argued + _DISPUTE_SECONDS / self._script.setup.access.rate
        return Line("", after=patience if self._roll.is_complete else max(self._reading, patience))

    def _is_over(self) -> bool:
        setup = self._script.setup
        all_have_phones = all(setup.seats[seat].guest for seat in setup.staying)
        return self._script.session.afterwards is not None or (self._roll.is_complete and all_have_phones)

    def _is_for_now(self, reply: Reply) -> bool:
        if reply.is_phone_news:
            return self._is_over()
        is_a_mend = self._called_out and (reply.says("undo") or _correction(reply) is not None)
        is_an_argument = reply.is_table_talk and self._argued < _LONGEST_DISPUTE_SECONDS
        return bool(reply.says("next", "continue") or is_a_mend or is_an_argument)

    def _take(self, reply: Reply) -> None:
        if reply.says("next", "continue"):
            self._roll.is_complete_with(reply)
        elif reply.is_table_talk:
            self._argued += _DISPUTE_SECONDS  # A table that is still arguing would miss the next card.
        elif not reply.is_phone_news:
            self._argued = 0
            with self._talk.aside():
                set_score(self._script, self._round, self._called_out[-1], _correction(reply))
            self._talk.table.show(self._script.marks(self._round))


def _correction(reply: Reply) -> int | None:
    called = reply.of(Scores)
    return called.scores[0][1] if called and called.corrects else None
