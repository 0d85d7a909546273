"""Taking down a sheet of any kind. Nothing here can see the card, so nothing here can hint."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest
from typing import ClassVar

from keeper.games.facts import Answers
from keeper.host.conversation.misses import Misses
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import Talk
from keeper.host.views import Dictation
from keeper.language.dictation.turn import READ_BACK, Ending, Piece, Scribe, Sheet, Turn
from keeper.language.intents.intent import HOLD_OFF
from keeper.language.intents.question import Question
from keeper.language.judge import LONGEST_ENTRY

Noted = Callable[[Answers], None]

CHANGES = ("entry", "edit", HOLD_OFF)
_SURELY_DONE_SECONDS = 3  # beyond the lull that ends a piece
_REST_OF_A_MEND_SECONDS = 2


class SheetDictation(ABC):
    help: ClassVar[str]
    is_it_right: ClassVar[str]
    how_to_mend: ClassVar[str]
    which_one: ClassVar[str]

    def __init__(self, talk: Talk, view: Dictation, noted: Noted, turn: Turn, scribe: Scribe) -> None:
        """`noted` is told of each change."""
        self.talk, self.view, self.turn = talk, view, turn
        self._noted, self._scribe, self._misses = noted, scribe, Misses(talk.say)
        self._may_lock = True

    @property
    def sheet(self) -> Sheet:
        return self._scribe(self.turn)

    @property
    def answers(self) -> Answers:
        return self.sheet.answers

    def take(self, prompt: str) -> Answers:
        """Silence never ends a sheet: only a yes to the read-back does."""
        self.talk.takes.forget_refusals()
        with self.talk.moment(help=self.help):
            if self.begin(prompt):
                self._listen_to_the_turn()
            self.read_back()
            while not self._is_agreed(self._hear(self.is_it_right, f"{self.is_it_right} Say yes or no.")):
                pass
        return self.answers

    @abstractmethod
    def begin(self, prompt: str) -> bool:
        """False if there is nothing to listen to, because the sheet was given already."""

    @abstractmethod
    def question(self) -> Question: ...

    @abstractmethod
    def is_complete(self) -> bool: ...

    @abstractmethod
    def line(self, number: int, entry: str) -> str: ...

    @abstractmethod
    def read_back_lines(self) -> list[str]: ...

    @abstractmethod
    def ask_for(self, number: int) -> None:
        """Have one entry said again."""

    def add(self, piece: Piece) -> None:
        before, self.turn = self.sheet.entries, self.turn.then(piece)
        if self.sheet.entries != before:
            self._noted(self.answers)
            self.talk.table.show(replace(self.view, entries=self.sheet.entries))

    def read_back(self) -> None:
        self.make_room()
        doubts = self.doubts()
        self.add(READ_BACK)
        *lines, question = self.read_back_lines()
        self.talk.say(*lines, *doubts, question)
        self._may_lock = True

    def make_room(self) -> bool:
        """True if the sheet held too many, and some had to go."""
        return False

    def doubts(self) -> list[str]:
        return []

    def lines(self) -> list[str]:
        return [self.line(number, entry) for number, entry in enumerate(self.sheet.entries, 1) if entry]

    def _listen_to_the_turn(self) -> None:
        """keeper is silent, unless it is spoken to or the silence is long."""
        ending, talk = Ending.NONE, self.talk
        while ending is not Ending.YES:
            if ending is Ending.NONE:
                reply: Reply | None = self._hear("", f"Take your time. {self.help}")
            else:
                reply = (
                    talk.hear_within(_SURELY_DONE_SECONDS, self.question()) if talk.table.has_voice else None
                )
            ending = self._note(reply, ending) if reply else Ending.YES

    def _note(self, reply: Reply, ending: Ending) -> Ending:
        before, intent = self.sheet, reply.meaning.intent
        self.talk.takes.let_stand()
        if reply.says("read-sheet") or (reply.says("repeat") and reply.is_direct):
            self.talk.say(*["So far:", *self.lines()] if self.lines() else ["Nothing so far.", self.help])
            return Ending.NONE
        if (
            reply.piece.text
            and not reply.says("finished", "ready", "take-answers", "wait")
            and not self._take_in(reply)
        ):
            return ending
        if reply.is_direct and not reply.is_phone_news:
            self._answer(reply, before)
        for said in filter(None, (intent, *(intent.also if intent else ()))):
            if said.name == "finished":
                return (
                    Ending.PERHAPS if (said.guessed or not reply.sure) and not reply.is_direct else Ending.YES
                )
        if reply.says("wait"):
            return Ending.NONE
        if self.is_complete():
            return Ending.YES if reply.is_direct or reply.is_from_a_phone else Ending.PERHAPS
        return ending if self.sheet.entries == before.entries else Ending.NONE

    def _take_in(self, reply: Reply) -> bool:
        if len(reply.piece.text) > LONGEST_ENTRY:
            self.talk.say(f"That is over {LONGEST_ENTRY} characters. Give one entry at a time.")
            return False
        self.add(reply.piece)
        return True

    def _answer(self, reply: Reply, before: Sheet) -> None:
        if reply.says("edit"):
            self._follow_up(before)
        elif reply.says("next", "ready", "take-answers", HOLD_OFF):
            self.talk.say("Go ahead, or say that you've finished.")
        elif not (reply.says("finished", "wait") or self.sheet.is_understood):
            self.talk.say("I haven't put that down.", self.help)

    def _is_agreed(self, reply: Reply) -> bool:
        guess = reply.meaning.intent
        if reply.says("yes") and self._may_lock:
            return True
        if reply.says("yes"):
            self.talk.say("I haven't changed anything. Shall I lock it as it is?")
            self._may_lock = True
        elif guess and guess.name in CHANGES:  # even if unsure, since the player will hear what it did
            self._mend(reply)
        elif reply.says("no"):
            self.talk.takes.suspect([*self.answers, *(piece.text for piece in self.turn.pieces)])
            self.talk.say(self.how_to_mend)
            self._may_lock = False
        elif reply.intent:
            if not reply.says("wait"):
                self.read_back()
        elif not (reply.sure and reply.is_table_talk):
            self._misses.admit(reply, "Say yes, or what to change.")
            self._may_lock &= not reply.sure or len(reply.piece.text.split()) == 1
        return False

    def _mend(self, reply: Reply) -> None:
        before = self.sheet
        self._misses.clear()
        while self._take_in(reply) and not reply.is_direct and (more := self._rest_of_the_mend(before)):
            reply = more
        self._may_lock = self._follow_up(before)
        if self.make_room() or not self.answers:
            self.read_back()
        else:
            self.talk.say(self.is_it_right)

    def _rest_of_the_mend(self, before: Sheet) -> Reply | None:
        """A mend may come in pieces too: "and a bell ... in the shoe"."""
        sheet, talk = self.sheet, self.talk
        has_begun_another = sheet.is_open and len(sheet.entries) > len(before.entries)
        if not (has_begun_another and talk.table.has_voice):
            return None
        more = talk.hear_within(_REST_OF_A_MEND_SECONDS, self.question())
        if more and not (more.meaning.intent and more.meaning.intent.name in CHANGES):
            talk.put_back(more)
            return None
        return more

    def _follow_up(self, before: Sheet) -> bool:
        """Ask what a request left open, and read out what changed. False if nothing did."""
        sheet = self.sheet
        with self.talk.aside():
            is_open = sheet.is_unclear and sheet.entries == before.entries
            for number in sheet.wrong or filter(None, [is_open and self._ask_which()]):
                self.ask_for(number)
        pairs = enumerate(zip_longest(before.entries, self.sheet.entries, fillvalue=""), 1)
        changes = [self.change(number, old, new) for number, (old, new) in pairs if old != new]
        self.talk.say(*changes)
        return bool(changes)

    def _ask_which(self) -> int:
        """0 if nothing is left to ask, as when the reply is a whole mend."""
        entries = self.sheet.entries

        def mend(reply: Reply) -> int | None:
            if self._scribe(self.turn.then(reply.piece)).entries[: len(entries)] == entries:
                return None
            self.add(reply.piece)
            return 0

        if not self.lines():
            self.talk.say("There is nothing on the sheet yet.")
            return 0
        return 1 if len(entries) == 1 else self.talk.ask_number(self.which_one, 1, len(entries), mend)

    def change(self, number: int, old: str, new: str) -> str:
        return self.line(number, new)

    def _hear(self, again: str, nudge: str) -> Reply:
        while (reply := self.talk.hear(self.question(), again, nudge)).is_phone_news:
            pass
        return reply
