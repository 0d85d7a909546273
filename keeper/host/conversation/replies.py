"""From words or a tap to a reply, minding who sent it and whether they were asked."""

from collections.abc import Callable, Collection
from functools import lru_cache

from keeper.host.conversation.buttons import Buttons
from keeper.host.conversation.reply import Reply
from keeper.host.table import Heard, PhoneNews, Said, Table, Tapped
from keeper.language.intents.intent import Intent
from keeper.language.intents.interpreter import Interpreter, Meaning
from keeper.language.intents.question import Question

SEAT_REQUEST = "seat-request"  # a command that nobody says: it is obeyed while the phones have a request


class Replies:
    def __init__(
        self,
        table: Table,
        interpreter: Interpreter,
        buttons: Buttons,
        commands: Callable[[], Collection[str]],
    ) -> None:
        self._table, self._buttons, self._commands = table, buttons, commands
        self._understand = lru_cache(maxsize=8)(interpreter.understand)  # a typed line waits its turn

    def read(self, heard: Heard, question: Question) -> Reply:
        """A tap that is too late, or words from a phone that was not asked, are no more than news."""
        match heard:
            case Said(guest=None):
                return Reply(heard, self._understand(heard.text, question, heard.typed), heard.sure)
            case Said(guest=str(guest)):
                reply = Reply(heard, self._understand(heard.text, question, True), heard.sure)
                if not (why := self._refusal(guest, reply, question)):
                    return reply
                self.tell_sender(heard, why)
            case Tapped() if choice := self._buttons.tapped(heard):
                words = choice.words or choice.label
                intent = choice.intent or self._understand(words, question, True).intent
                return Reply(heard, Meaning(intent, words, to_keeper=True, is_table_talk=False))
            case Tapped() if heard.words:
                self.tell_sender(heard, "Another query came first. Tap again once it is settled.")
        self._buttons.show()
        request = Intent(SEAT_REQUEST) if self.news_of_a_request() else None
        return Reply(PhoneNews(heard.guest or ""), Meaning(request, "", bool(request), False))

    def _refusal(self, guest: str, reply: Reply, question: Question) -> str:
        parts: list[Intent | None] = [*reply.commands_beside(question)]
        if reply.without_commands(question):
            parts.append(None)
        return next(filter(None, (self._buttons.refusal(guest, part) for part in parts)), "")

    def news_of_a_request(self) -> Heard | None:
        phones = self._table.phones
        is_due = phones and SEAT_REQUEST in self._commands() and phones.requests()
        return PhoneNews() if is_due else None

    def tell_sender(self, heard: Heard, words: str) -> None:
        if self._table.phones and heard.guest:
            self._table.phones.note(heard.guest, words)
