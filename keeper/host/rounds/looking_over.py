"""After a round is scored: time to read the marks, and to query them."""

from dataclasses import replace

from keeper.games.game import Round
from keeper.host.conversation.reply import Reply
from keeper.host.rounds.corrections import set_score
from keeper.host.rounds.roll import Roll
from keeper.host.rounds.script import Script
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
    talk, setup, roll = script.talk, script.setup, Roll(script.session)
    called_out = script.scores_called_out(round_)
    waited, reading = 0.0, _READING_SECONDS if talk.table.pages else 0

    def correction(reply: Reply) -> int | None:
        called = reply.of(Scores)
        return called.scores[0][1] if called and called.corrects else None

    def is_for_now(reply: Reply) -> bool:
        if reply.says("next", "continue") or (
            called_out and (reply.says("undo") or correction(reply) is not None)
        ):
            return True
        return waited < _LONGEST_DISPUTE_SECONDS and reply.is_table_talk

    question = replace(_NEXT, most=script.score_range(round_)[1], just_asked=True)
    if script.session.afterwards is not None:
        return
    patience = _DISPUTE_SECONDS / setup.access.rate
    with (
        talk.moment(f"{script.heading(round_)} is scored.", f"{script.how_to_query} Or say keeper, next."),
        talk.asking(question),
        talk.buttons.waiting_for(roll.waiting),
    ):
        talk.say("" if round_.practice else talk.instruction(script.how_to_query))
        talk.say(talk.instruction("Tap Next to go on.") if reading else "")
        while reply := talk.wait(Line("", after=max(reading, waited + patience)), is_for_now, question):
            if reply.says("next", "continue"):
                if roll.is_complete_with(reply):
                    if not reply.is_from_a_phone or all(setup.seats[seat].guest for seat in setup.staying):
                        return
                    reading = 0  # those with no phone still get their moment to speak up
            elif reply.is_table_talk:
                waited += _DISPUTE_SECONDS  # A table that is still arguing would miss the next card.
            else:
                waited = 0
                with talk.aside():
                    set_score(script, round_, called_out[-1], correction(reply))
