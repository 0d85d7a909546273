"""Being the scribe for a group that plays together. Nothing here can see the card."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from keeper.games.facts import Answers, Drafted, Moved
from keeper.games.game import Round
from keeper.games.setup import TEAM, Setup
from keeper.host.conversation.misses import Misses
from keeper.host.conversation.reply import Reply
from keeper.host.recall.dictation import SceneDictation, has_one_doubtful_word, numbered_lines
from keeper.host.rounds.session import Session
from keeper.host.views import Dictation
from keeper.language.expect import Kind
from keeper.language.intents import question as questions
from keeper.language.intents.merging import has_every_part, merged, says_what_and_where
from keeper.language.intents.naming import entries_to_drop
from keeper.language.intents.question import Choice, Intent, Question
from keeper.language.judge import LONGEST_ENTRY
from keeper.language.numbers import number_word

_ASKED = "asked"  # in saved games: this seat has been asked for a memory
_THINKING_SECONDS, _MID_MEMORY_SECONDS, _AFTER_A_MEMORY_SECONDS = 30, 12, 2
_CROSSING_SECONDS = 8
_MOVING_ON = ("next", "skip", "no-memory", "finished", "continue", "ready")
_HELP = "Tell me one thing that you remember. Or say keeper, next; or keeper, take answers."


def is_for_a_group(setup: Setup, round_: Round) -> bool:
    return setup.coop and len(setup.staying) - (round_.turn.reader is not None) > 1


class Memories:
    """One memory each comes before open talk, so that quieter players get a turn."""

    def __init__(self, session: Session, round_: Round) -> None:
        self._session, self._talk, self._round, self._judge = session, session.talk, round_, session.kit.judge
        self._others: Answers = ()
        self._own: Answers = ()  # pieces and second thoughts join only what the same person said

    def collect(self, players: Sequence[int]) -> bool:
        """False if the group cut it short, and wants to get on with the sheet."""
        session, round_ = self._session, self._round
        if round_.drafts and not round_.moves:
            return False
        asked_before = {move.seat for move in round_.moves[:-1]}
        ending, lead = (
            "",
            self._talk.instruction("One memory each, and I'll write them down.", "One memory each."),
        )
        for position, seat in enumerate(seat for seat in players if seat not in asked_before):
            name = session.name(seat)
            if not session.setup.seats[seat].is_in(round_.turn.number):
                continue
            session.record(Moved(_ASKED, seat), round_)
            self._others, self._own = round_.drafts.get(TEAM, ()), ()
            where = f"We are sharing one memory each, and it is the turn of {name}."
            with self._talk.moment(where, _HELP), session.asking(seat, round_), session.only_for(seat):
                self._talk.say(f"{name}?" if position else f"{lead} {name}, what do you remember?")
                if (
                    ending := self._take_a_turn(name, has_moved_on=bool(position) and not ending)
                ) == "take-answers":
                    return False
                self._talk.say("Thank you." if self._own else "That's all right.")
        return True

    def _take_a_turn(self, name: str, has_moved_on: bool) -> str:
        """The command that ended it, if one did. `has_moved_on` means that the last turn ended by itself."""
        misses, has_waited, began = Misses(self._talk.say), False, self._talk.table.clock()
        while True:
            if (
                self._own
                and not self._talk.table.has_voice
                and says_what_and_where(self._own[-1], self._judge)
            ):
                return ""
            asking = questions.sheet(self._own, self._judge, read_back=False)
            question = replace(asking, intents=(*asking.intents, "no-memory", "continue", "leave"))
            question = question.offering(Choice(f"That's all from {name}", Intent("no-memory")))
            reply = self._talk.hear_within(self._patience(), question)
            is_prompt = self._talk.heard.typed or self._talk.table.clock() < began + _CROSSING_SECONDS
            if reply and reply.says("next") and has_moved_on and is_prompt and not self._own:
                has_moved_on = False  # it was meant for the turn before, and must not cost this one
                self._talk.say(f"Yes, it's {name} now.")
                continue
            if reply is None and (self._own or has_waited):
                return ""
            if reply is None or reply.says("wait"):
                has_waited = reply is None
                self._talk.say("Take your time.")
            elif ending := reply.says(*_MOVING_ON, "take-answers"):
                return ending.name
            else:
                self._take_in(reply, misses)

    def _take_in(self, reply: Reply, misses: Misses) -> None:
        if has_one_doubtful_word(reply):
            self._note(reply.meaning.intent)
        elif not reply.sure:
            misses.admit(reply, "", partial(self._note, reply.meaning.intent))
        elif reply.says("entry", "edit") or self._is_an_offer_after_all(reply):
            self._note(reply.intent)
        elif leaving := reply.says("leave"):
            self._talk.obey(leaving)
        elif reply.says("read-sheet"):
            self._talk.say(*numbered_lines(self._round.drafts.get(TEAM, ())) or ["Nothing so far."])
        elif reply.says("repeat") or (reply.is_direct and not reply.intent):
            self._talk.say(_HELP)

    def _is_an_offer_after_all(self, reply: Reply) -> bool:
        doubtful = reply.says("maybe-entry")
        return bool(
            doubtful and self._talk.yes_or_no(f"Shall I put this down: {doubtful.words.rstrip(' .,!?')}?")
        )

    def _patience(self) -> float:
        """People stop to think in the middle of a memory, and for longer in a gentle game."""
        if not self._own:
            return _THINKING_SECONDS
        is_whole = has_every_part(self._own[-1], self._judge)
        return (
            _AFTER_A_MEMORY_SECONDS if is_whole else _MID_MEMORY_SECONDS
        ) / self._session.setup.access.rate

    def _note(self, offer: Intent | None) -> None:
        """Even a doubtful one is kept, since the group will hear it read back."""
        if offer is None or offer.sheet is None or max(map(len, offer.sheet), default=0) > LONGEST_ENTRY:
            self._talk.say("I haven't put that down.", _HELP)
            return
        if late := self._with_a_late_piece(offer.sheet):
            self._others = late
            self._talk.say("I've added that to the last one.")
        else:
            self._own = offer.sheet
        sheet = merged([*self._others, *self._own], self._judge)
        self._session.record(Drafted(TEAM, sheet), self._round)
        self._talk.table.show(Dictation(self._session.setup.scorer_name(TEAM), sheet))

    def _with_a_late_piece(self, offered: Answers) -> Answers:
        """ "It was made of felt" finishes the memory before, though keeper had moved on."""
        if (
            self._own
            or not self._others
            or len(offered) != 1
            or has_every_part(self._others[-1], self._judge)
        ):
            return ()
        joined = self._judge.gather(self._others[-1:], offered[0])
        is_a_piece = len(joined) == 1 and not says_what_and_where(offered[0], self._judge)
        return (*self._others[:-1], *joined) if is_a_piece and has_every_part(joined[0], self._judge) else ()


class GroupDictation(SceneDictation):
    """The sheet may hold too many while the group talks it over. They choose before it is locked."""

    help = "Add, change or drop any answer, in your own words. When you agree, say keeper, finished."

    def begin(self, prompt: str) -> None:
        self._is_being_discussed = bool(self.answers)
        if not self.answers:
            self.talk.say(prompt, view=self.sheet)
            return
        full = "Talk it over, and tell me anything to add, change or drop. Then say keeper, finished."
        talk_it_over = self.talk.instruction(full, "Talk it over, then say keeper, finished.")
        self.talk.say("So far I have:", *numbered_lines(self.answers), talk_it_over, view=self.sheet)

    def hear(self, question: Question, again: str, nudge: str) -> Reply:
        """The sheet is everyone's, so any phone may add to it. A scrap of their discussion is no answer."""
        while True:
            reply = self.talk.hear(question, again, nudge)
            entry = reply.says("entry", "maybe-entry")
            is_a_scrap = entry and not says_what_and_where(entry.words, self.judge)
            is_open_talk = self._is_being_discussed and not (reply.is_direct or reply.is_from_a_phone)
            self._is_being_discussed &= not reply.says("take-answers", "ready")
            is_a_guess = not (reply.sure or has_one_doubtful_word(reply)) or (
                reply.intent and reply.intent.guessed and reply.says("finished")
            )
            if not (reply.is_phone_news or (is_open_talk and (is_a_scrap or is_a_guess))):
                return reply

    def add(self, entry: Intent) -> None:
        assert entry.sheet is not None
        *earlier, last = entry.sheet
        is_unfinished = not says_what_and_where(last, self.judge)  # the next words may belong to it
        self.become(
            [*merged(earlier, self.judge), last] if is_unfinished else merged(entry.sheet, self.judge)
        )
        if self.is_read_back or any(also.name == "finished" for also in entry.also):
            self.read_back()
        else:
            self.talk.table.acknowledge()

    def read_back(self) -> None:
        self._is_being_discussed = False
        if (settled := merged(self.answers, self.judge)) != self.answers:
            self.become(settled)
        while len(self.answers) > self.size:
            self.talk.say(*numbered_lines(self.answers))
            self._drop_some()
        super().read_back()

    def _drop_some(self) -> None:
        sheet, extra = self.answers, len(self.answers) - self.size

        def read(reply: Reply) -> Reply | None:
            if reply.says("read-sheet"):
                self.talk.ask_again(*numbered_lines(sheet))
            return reply if entries_to_drop(reply.text, sheet) else None

        count = f"That is {number_word(len(sheet))}, and the sheet holds {number_word(self.size)}."
        question = Question(Kind.NUMBER, ("remove", "read-sheet", "wait", "wording"))
        question = question.offering(
            *(Choice(entry, Intent("wording"), str(n)) for n, entry in enumerate(sheet, 1))
        )
        hint = "Say the numbers to drop, or the things that they name."
        reply = self.talk.ask(f"{count} Which {number_word(extra)} shall I drop?", question, read, hint)
        dropped = entries_to_drop(reply.text, sheet)
        self.become([entry for at, entry in enumerate(sheet) if at not in dropped])
