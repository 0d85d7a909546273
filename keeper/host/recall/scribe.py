"""Going round the seats in a gentle game, so that quieter players get a turn. It cannot see the card."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from keeper.games.facts import Drafted, Moved
from keeper.games.game import Round
from keeper.games.setup import TEAM, Setup
from keeper.host.conversation.reply import Reply
from keeper.host.recall.dictation import numbered_lines
from keeper.host.rounds.session import Session
from keeper.host.views import Dictation
from keeper.language.dictation.scenes import scene_sheet
from keeper.language.dictation.turn import Turn
from keeper.language.intents import question as questions
from keeper.language.intents.intent import Intent
from keeper.language.intents.question import Choice

_ASKED, _OFFERED = "asked", "offered"  # in saved games: a seat was asked for a memory, and gave these
_THINKING_SECONDS, _MID_MEMORY_SECONDS, _AFTER_A_MEMORY_SECONDS = 30, 12, 3
_CROSSING_SECONDS = 8
_MOVING_ON = ("next", "skip", "no-memory", "finished", "continue", "ready", "take-answers")
_HELP = "Tell me one thing that you remember, or say keeper, next."


def is_for_a_group(setup: Setup, round_: Round) -> bool:
    return setup.coop and len(setup.staying) - (round_.turn.reader is not None) > 1


class Memories:
    def __init__(self, session: Session, round_: Round) -> None:
        self._session, self._talk, self._round = session, session.talk, round_
        self._scribe = partial(scene_sheet, judge=session.kit.judge)
        self._turn, self._has_offered = Turn(gentle=True), False

    def collect(self, players: Sequence[int]) -> bool:
        """False if the group cut it short, and wants to get on with the sheet."""
        session, round_ = self._session, self._round
        if round_.drafts and not round_.moves:
            return False
        asked = [move.seat for move in round_.moves if move.move == _ASKED]
        asked_before, ending = {*asked[:-1], *(move.seat for move in round_.moves if move.details)}, ""
        lead = self._talk.instruction("One memory each, and I'll write them down.", "One memory each.")
        for position, seat in enumerate(seat for seat in players if seat not in asked_before):
            name = session.name(seat)
            if not session.setup.seats[seat].is_in(round_.turn.number):
                continue
            session.record(Moved(_ASKED, seat), round_)
            self._turn, self._has_offered = Turn(round_.drafts.get(TEAM, ()), gentle=True), False
            where = f"We are sharing one memory each, and it is the turn of {name}."
            with self._talk.moment(where, _HELP), session.asking(seat, round_), session.only_for(seat):
                self._talk.say(f"{name}?" if position else f"{lead} {name}, what do you remember?")
                ending = self._take_a_turn(name, has_moved_on=bool(position) and not ending)
                if offered := self._new_entries():
                    session.record(Moved(_OFFERED, seat, offered), round_)
                if self._has_offered or ending != "take-answers":
                    self._talk.say(*self._thanks())
                if ending == "take-answers":
                    return False
        return True

    def _take_a_turn(self, name: str, has_moved_on: bool) -> str:
        """The command that ended it, if one did. `has_moved_on` means that the last turn ended by itself."""
        talk, has_waited, began = self._talk, False, self._talk.table.clock()
        while talk.table.has_voice or not self._has_offered:
            asking = questions.sheet(self._turn, self._scribe)
            question = replace(asking, intents=(*asking.intents, "no-memory", "continue", "leave"))
            reply = talk.hear_within(
                self._patience(), question.offering(Choice(f"That's all from {name}", Intent("no-memory")))
            )
            is_prompt = not talk.table.has_voice or talk.table.clock() < began + _CROSSING_SECONDS
            if reply and reply.says("next") and has_moved_on and is_prompt and not self._has_offered:
                has_moved_on = False  # it was meant for the turn before, and must not cost this one
                talk.say(f"Yes, it's {name} now.")
            elif reply is None and (self._turn.pieces or has_waited):
                break
            elif reply is None:
                has_waited = True
                talk.say("Take your time.")
            elif reply.says("wait"):
                has_waited = False
            elif (ending := reply.says(*_MOVING_ON)) and not ending.guessed:
                return ending.name
            else:
                self._take_in(reply)
        return ""

    def _take_in(self, reply: Reply) -> None:
        self._talk.takes.let_stand()
        if reply.says("read-sheet"):
            self._talk.say(*numbered_lines(self._scribe(self._turn).answers) or ["Nothing so far."])
        elif leaving := reply.says("leave"):
            self._talk.obey(leaving)
        elif reply.piece.text:
            self._turn = self._turn.then(reply.piece)
            sheet = self._scribe(self._turn)
            self._has_offered |= sheet.is_understood
            self._session.record(Drafted(TEAM, sheet.answers), self._round)
            self._talk.table.show(Dictation(self._session.setup.scorer_name(TEAM), sheet.answers))
            if reply.is_direct and not sheet.is_understood:
                self._talk.say(_HELP)

    def _patience(self) -> float:
        """People stop to think in the middle of a memory."""
        if not self._turn.pieces:
            return _THINKING_SECONDS
        is_whole = self._has_offered and not self._scribe(self._turn).is_open
        return (
            _AFTER_A_MEMORY_SECONDS if is_whole else _MID_MEMORY_SECONDS
        ) / self._session.setup.access.rate

    def _new_entries(self) -> tuple[str, ...]:
        return tuple(entry for entry in self._scribe(self._turn).answers if entry not in self._turn.written)

    def _thanks(self) -> list[str]:
        """The same for a wrong memory as for a right one."""
        if new := self._new_entries():
            return ["Thank you.", *(f"{entry[0].upper()}{entry[1:]}." for entry in new)]
        if self._has_offered:
            return ["Thank you. We have that one."]
        return [
            "Thank you. I've nothing to write down from that." if self._turn.pieces else "That's all right."
        ]
