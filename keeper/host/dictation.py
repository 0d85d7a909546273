"""Taking down a sheet of entries. Nothing here can see the card, so nothing here can hint."""

import re
from collections.abc import Callable, Sequence

from keeper.games.recall import LINES
from keeper.host.reply import Reply
from keeper.host.talk import ANOTHER_WAY, Talk
from keeper.host.views import Dictation
from keeper.language.edits import Edit, read_edit
from keeper.language.expect import Expect, Kind
from keeper.language.judge import LONGEST_ENTRY, Judge
from keeper.language.replies import LOCKING_PHRASES, plain, read_yes_no, takes_back

_ASIDES = (
    "finished",
    "I'm finished",
    "I'm done",
    "all done",
    "that's all",
    "scratch that",
    "undo",
    "hang on",
)
_ENTRY = Expect(Kind.ENTRY, _ASIDES, edits=True)
_ENTRY_OR_YES = Expect(Kind.ENTRY, LOCKING_PHRASES, edits=True)
_MINE = ("finished", "next", "ready", "skip", "undo", "repeat", "change", "remove", "take answers")
_A_QUESTION = re.compile(r"(what|what's|who|who's|why|how)( \S+){0,3}")
_MENDING = "Say change or remove and its number, or add another."
_HELP = (
    "Say each thing you remember: the object, its detail and its place. "
    "Keeper, undo, takes the last one back. When you're done, say keeper, finished."
)


class SheetDictation:
    def __init__(
        self, talk: Talk, judge: Judge, sheet: Dictation, noted: Callable[[tuple[str, ...]], None]
    ) -> None:
        """`sheet` holds whatever was taken down already, and `noted` is told of each change."""
        self._talk, self._judge, self._sheet, self._noted = talk, judge, sheet, noted
        self._entries = list(sheet.entries)
        self._earlier: list[list[str]] = []
        self._checking = False  # whether the read-back is waiting for its yes
        self._misses = 0

    def take(self, prompt: str) -> tuple[str, ...]:
        """Silence never ends a sheet: only a yes to the read-back does."""
        talk = self._talk
        with talk.moment(help=_HELP):
            talk.say(prompt, f"So far I have: {self._listing()}" if self._entries else "", view=self._sheet)
            nudge = "Take your time. When you're done, say keeper, finished."
            while True:
                if self._checking:
                    question = "Is the sheet right?"
                    reply = talk.hear(
                        _ENTRY_OR_YES, *_MINE, again=question, nudge=f"{question} Say yes or no."
                    )
                else:
                    reply = talk.hear(_ENTRY, *_MINE, nudge=nudge)
                if reply.is_from_a_phone:
                    continue
                if self._checking and reply.yes_no and not self._adds_something(reply):
                    return tuple(self._entries)
                self._take_in(reply)

    def _adds_something(self, reply: Reply) -> bool:
        """As "yes, paper crown on bench" does."""
        return read_yes_no(reply.text) is None and any(map(self._judge.knows, plain(reply.text).split()[1:]))

    def _take_in(self, reply: Reply) -> None:
        if not reply.sure:
            self._missed(reply)
            return
        self._misses, command = 0, reply.bare_command
        if len(reply.text) > LONGEST_ENTRY:
            self._talk.say(f"That is over {LONGEST_ENTRY} characters. Give one entry at a time.")
        elif edit := self._edit_in(reply):
            self._mend(edit)
        elif command and command.name in (*_MINE, "help") and command.name not in ("change", "remove"):
            self._obey(command.name)
        elif self._checking and (reply.yes_no is False or takes_back(reply.text)):
            # With several entries read back, "no, it was a mug" could be about any of them.
            self._talk.say(_MENDING)
        else:
            self._add(reply)

    def _edit_in(self, reply: Reply) -> Edit | None:
        number = reply.number(1, LINES) if self._checking else None
        return Edit(remove=False, number=number) if number else read_edit(reply.text, len(self._entries))

    def _missed(self, reply: Reply) -> None:
        """A failure to hear is never a zero. The second time, the player gets keeper's best guess to mend."""
        self._misses += 1
        if self._misses % 2:
            self._talk.say("Say that again?")
        elif edit := self._edit_in(reply):
            self._talk.say(f"I think you said: {_sentence(reply.text)}")
            self._mend(edit)
        elif reply.text and not self._checking and not reply.to_keeper:
            self._talk.say(f"I think you said: {reply.text}", f"If not, say keeper, undo. {ANOTHER_WAY}")
            self._add(reply)
        else:
            self._talk.say(f"I'm not catching that. {ANOTHER_WAY}")

    def _add(self, reply: Reply) -> None:
        chatter = read_yes_no(reply.text) is not None or _A_QUESTION.fullmatch(plain(reply.text))
        gathered = self._entries if chatter else self._judge.gather(self._entries, reply.text)
        if gathered == self._entries:
            if self._checking and (reply.to_keeper or reply.heard.typed):
                self._talk.say("Say yes, or what to change.")
            elif reply.to_keeper or reply.heard.typed:
                self._talk.say_once("Give an answer, or say keeper, finished.")
            return
        was_full = len(self._entries) == LINES
        self._become(gathered[:LINES])
        for extra in gathered[LINES:]:
            self._replace_with(extra)
        if self._checking:
            self._read_back()
        elif len(self._entries) == LINES and not was_full:
            self._talk.say("That's six. Say keeper, finished, when you're done.")
        else:
            self._talk.table.acknowledge()

    def _replace_with(self, extra: str) -> None:
        def read(reply: Reply) -> int | None:
            declined = (
                reply.yes_no is False or reply.says("finished", "undo", "skip") or plain(reply.text) == "none"
            )
            return 0 if declined else reply.number(0, LINES)

        number = self._talk.ask(
            f"The sheet is full. Which number should this replace: {extra}",
            Expect(Kind.NUMBER, ("none", "no")),
            read,
            f"Say a number from 1 to {LINES}, or none. You have: {self._listing()}",
            ("finished", "undo", "skip"),
        )
        if number:
            self._become([*self._entries[: number - 1], extra, *self._entries[number:]])
        self._talk.say(f"Number {number} is replaced." if number else "Left out.")

    def _obey(self, command: str) -> None:
        if command == "undo":
            self._undo()
        elif command == "help":
            self._talk.say(_HELP)
        elif command == "repeat" and not self._checking:
            self._talk.say(f"So far: {self._listing()}" if self._entries else f"Nothing so far. {_HELP}")
        elif command in ("next", "skip", "ready", "take answers") and len(self._entries) < LINES:
            self._talk.say("Go ahead, or say keeper, finished.")
        else:
            self._read_back()

    def _mend(self, edit: Edit) -> None:
        with self._talk.aside():
            self._edit(edit)
            return
        self._talk.say("Is the sheet right?" if self._checking else "")  # the player cancelled

    def _edit(self, edit: Edit) -> None:
        if not self._entries:
            self._talk.say("There is nothing on the sheet yet.")
            return
        number = edit.number
        if number is None or not 1 <= number <= len(self._entries):
            only = number is None and len(self._entries) == 1
            number = 1 if only else self._talk.ask_number("Which number?", 1, len(self._entries))
        new = [] if edit.remove else [edit.wording or ask_wording(self._talk, f"Number {number}?")]
        self._become([*self._entries[: number - 1], *new, *self._entries[number:]])
        if not new and self._checking:
            self._read_back()  # the numbers have moved
        else:
            told = f"{number}, {_sentence(new[0])}" if new else "Removed."
            self._talk.say(told, "Is the sheet right now?" if self._checking else "")

    def _undo(self) -> None:
        if not (self._earlier or self._entries):
            self._talk.say("There is nothing to undo.")
            return
        self._show(self._earlier.pop() if self._earlier else self._entries[:-1])
        if self._checking:
            self._read_back()
        else:
            last = (
                f"The last one is now: {_sentence(self._entries[-1])}"
                if self._entries
                else "The sheet is empty."
            )
            self._talk.say(f"Undone. {last}")

    def _read_back(self) -> None:
        self._checking = True
        if self._entries:
            self._talk.say("I heard:", *_numbered_lines(self._entries), "Is that what you said?")
        else:
            self._talk.say("I have no answers. Lock an empty sheet?")

    def _become(self, entries: Sequence[str]) -> None:
        self._earlier.append(self._entries)
        self._show(entries)

    def _show(self, entries: Sequence[str]) -> None:
        self._entries = list(entries)
        self._noted(tuple(entries))
        self._talk.table.show(Dictation(self._sheet.who, tuple(entries), private=self._sheet.private))

    def _listing(self) -> str:
        return " ".join(_numbered_lines(self._entries))


def ask_wording(talk: Talk, question: str) -> str:
    def read(reply: Reply) -> str | None:
        usable = plain(reply.text) and len(reply.text) <= LONGEST_ENTRY and read_yes_no(reply.text) is None
        return reply.text if usable else None

    return talk.ask(question, Expect(Kind.ENTRY, ("cancel",)), read, "Say the whole entry, or cancel.")


def _numbered_lines(entries: Sequence[str]) -> list[str]:
    return [f"{number}, {_sentence(entry)}" for number, entry in enumerate(entries, 1)]


def _sentence(entry: str) -> str:
    return f"{entry.rstrip(' .,!?')}."
