"""Waiting for a tap from every player whose phone is in touch."""

from keeper.host.conversation.reply import Reply
from keeper.host.rounds.session import Session


class Roll:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._tapped: set[str | None] = set()

    def waiting(self) -> list[str]:
        phones, seated = self._session.talk.table.phones, self._session.seated_guests()
        awaited = {guest.id for guest in phones.guests() if guest.present} - self._tapped if phones else set()
        return [seat.name for seat in self._session.setup.seats if seat.guest in awaited & seated]

    @property
    def is_complete(self) -> bool:
        """It may become so when the last to be waited for leaves."""
        return bool(self._tapped) and not self.waiting()

    def is_complete_with(self, reply: Reply) -> bool:
        """The table speaks for everyone, and a phone only for its owner."""
        self._tapped.add(reply.sender)
        return not (reply.is_from_a_phone and self.waiting())
