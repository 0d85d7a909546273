"""From words or a tap to a reply, minding who sent it and whether they were asked."""

from collections.abc import Callable, Collection
from functools import lru_cache

from keeper.host.conversation.buttons import Buttons
from keeper.host.conversation.reply import Reply
from keeper.host.table import Heard, PhoneNews, Table
from keeper.language.intents.interpreter import Interpreter, Meaning
from keeper.language.intents.question import Intent, Question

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
        if heard.tap and (choice := self._buttons.tapped(heard)):
            words = choice.words or choice.label
            intent = choice.intent or self._understand(words, question, True).intent
            return Reply(heard, Meaning(intent, words, to_keeper=True, is_table_talk=False))
        if heard.guest is None and not heard.tap:
            return Reply(heard, self._understand(heard.text, question, heard.typed))
        if heard.text and heard.guest and not heard.tap:
            reply = Reply(heard, self._understand(heard.text, question, True))
            parts = [*reply.commands_beside(question), *[None] * bool(reply.without_commands(question))]
            refusals = (self._buttons.refusal(heard.guest, part) for part in parts)
            if not (why := next(filter(None, refusals), "")):
                return reply
            self.tell_sender(heard, why)
        if heard.tap and heard.tap.words:
            self.tell_sender(heard, "Another query came first. Tap again once it is settled.")
        self._buttons.show()
        request = Intent(SEAT_REQUEST) if self.news_of_a_request() else None
        return Reply(PhoneNews(guest=heard.guest or ""), Meaning(request, "", bool(request), False))

    def news_of_a_request(self) -> Heard | None:
        phones = self._table.phones
        is_due = phones and SEAT_REQUEST in self._commands() and phones.requests()
        return PhoneNews(guest="") if is_due else None

    def tell_sender(self, heard: Heard, words: str) -> None:
        if self._table.phones and heard.guest:
            self._table.phones.note(heard.guest, words)
