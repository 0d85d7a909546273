"""From the covered card to the last locked sheet. Order is the privacy: writers lock, then others speak."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from keeper.games.facts import Drafted, Locked, PensDown
from keeper.games.game import Round
from keeper.games.setup import TEAM, Privacy, Way
from keeper.host.conversation.reply import Reply
from keeper.host.phones import Phones
from keeper.host.rounds.pacing import TIME_UP, start_timer
from keeper.host.rounds.script import RoundVoid
from keeper.host.rounds.session import Session
from keeper.host.sheets.sheet import Sheets
from keeper.host.table import Line, Said
from keeper.host.views import Notice
from keeper.language.intents import question as questions
from keeper.language.intents.intent import Intent
from keeper.language.intents.interpreter import Meaning
from keeper.language.intents.question import Choice
from keeper.prose import listed

_STILL_WRITING = "Anyone still writing?"
_LAST_CALL = questions.yes_no("pause", "finished", "ready", topic="still-busy").offering(
    Choice("Wait, I need longer", Intent("wait"))
)
_REGARDLESS = Choice("Go on without the phones", Intent("take-answers"), table_only=True)
_ALL_FINISHED = Intent("finished", kind="everyone")
_WHILE_WRITING = ("finished", "ready", "take-answers", "timer", "time-up", "still-writing")
_LAST_CALL_SECONDS, _LAST_CALL_SECONDS_ON_PAGES = 4, 10
_LOST_PHONE_SECONDS = 20


class Answering:
    """One round's answers. It never looks at the card."""

    def __init__(self, session: Session, sheets: Sheets, round_: Round) -> None:
        self._session, self._talk, self._sheets, self._round = session, session.talk, sheets, round_
        self._held_by_noise = False
        self._reopened: set[int] = set()
        self._scribe: int | None = None  # who was handed the shared sheet

    @property
    def players(self) -> Sequence[int]:
        """Those who are still here. In co-op the first is the scribe, whose way the shared sheet takes."""
        setup, round_ = self._session.setup, self._round
        if not setup.coop:
            return self._session.game.still_in(round_)
        everyone = replace(setup, human_reader=False).players(round_.turn.number)
        return [seat for seat in everyone if seat != round_.turn.reader]

    @property
    def _holders(self) -> dict[int, int]:
        return {TEAM: self.players[0]} if self._session.setup.coop else {seat: seat for seat in self.players}

    def by(self, way: Way) -> list[int]:
        return [scorer for scorer, holder in self._holders.items() if self._way_of(holder) is way]

    def _way_of(self, holder: int) -> Way:
        """Memories that keeper has taken down are settled aloud, not typed again on a phone."""
        way = self._session.setup.seats[holder].way
        return (
            Way.VOICE if way is Way.PHONE and self._round.moves and any(self._round.drafts.values()) else way
        )

    @contextmanager
    def covered(self, where: str, help: str) -> Iterator[None]:
        with (
            self._talk.moment(
                where, help, card_again=lambda _: self._offer_practice(), still_writing=self._reopen
            ),
            self._talk.after_each_command(self._replace_the_scribe),
        ):
            yield

    def _replace_the_scribe(self) -> None:
        if self._scribe not in (None, *self.players[:1]) and self.players and not self._round.pens_down:
            self._talk.say(f"{self._session.name(self.players[0])} answers for you now, on a fresh sheet.")
            self.hand_out_sheets()

    def hand_out_sheets(self) -> None:
        session, key = self._session, self._session.sheet_key(self._round)
        for scorer in self._unlocked(Way.PHONE):
            written = self._round.sheets.get(scorer, self._round.drafts.get(scorer, ()))
            session.hand(
                self._holders[scorer], replace(self._sheets.blank(self._round), written=written, key=key)
            )
        if session.setup.coop and not self.by(Way.VOICE):
            scribe, *others = self.players
            self._scribe = scribe
            why = f"You share one sheet, so tell {session.name(scribe)} what you remember."
            for seat in others:
                session.hand(seat, Notice(f"{session.name(scribe)} is writing for you all", (why,)))

    def still_on_phones(self) -> list[int]:
        phones = self._talk.table.phones
        return [
            scorer
            for scorer in self._unlocked(Way.PHONE)
            if phones and not phones.draft(self._guest(scorer)).done
        ]

    def still_writing(self) -> list[str]:
        """The names of those with a phone in touch, and a sheet on it that is not finished."""
        scorers = set(self.still_on_phones()) - set(self._out_of_touch())
        return [self._session.name(self._holders[scorer]) for scorer in sorted(scorers)]

    def finished_buttons(self, *ways: Way) -> list[Choice]:
        """keeper can see which phones are done, but must be told about those who answer in these `ways`."""
        who = "Those without phones have" if self.by(Way.PHONE) else "Everyone has"
        return [Choice(f"{who} finished", _ALL_FINISHED)] * any(map(self.by, ways))

    def finishes_own_sheet(self, reply: Reply) -> bool:
        """From a phone that is still writing, "ready" is about that phone and nobody else."""
        phones, guest = self._talk.table.phones, reply.sender or ""
        if (
            not (phones and guest in map(self._guest, self.still_on_phones()))
            or reply.intent == _ALL_FINISHED
        ):
            return False
        phones.finish(guest)
        return True

    def wait_for_writers(self) -> None:
        """Untimed: it ends when every phone is done, and the table has said that every pen is."""
        talk, is_called = self._talk, False

        def nobody_to_wait_for() -> bool:
            return (is_called or not self.by(Way.PAPER)) and not self.still_writing()

        talk.prepare(_STILL_WRITING)
        with talk.buttons.waiting_for(self.still_writing):
            while True:
                choices = [*self.finished_buttons(Way.PAPER), *[_REGARDLESS] * bool(self.by(Way.PHONE))]
                reply = talk.until(*_WHILE_WRITING, done=nobody_to_wait_for, choices=choices)
                while reply and (timer := reply.says("timer")):
                    reply = self._count_down(timer, nobody_to_wait_for, choices)
                if reply and reply.says("still-writing"):
                    talk.say("Take your time." if talk.table.waits or reply.is_direct else "")
                    continue
                if reply and reply.says("time-up") and not reply.is_from_a_phone:
                    if self.nobody_objects("", "Carry on."):
                        return
                    continue
                if reply and self.finishes_own_sheet(reply):
                    continue
                if reply and self._is_too_soon(reply):
                    is_called = True
                elif reply or self.by(Way.PAPER):
                    is_called = False
                    if self.nobody_objects(_STILL_WRITING, "Say keeper, finished, when you are."):
                        return
                elif not self.still_on_phones() or self._given_up_on_phones():
                    return

    def _count_down(self, timer: Intent, is_done: Callable[[], bool], choices: list[Choice]) -> Reply | None:
        """What ended it. When the time runs out, that is as if the table had said so."""
        talk, question = self._talk, questions.commands(*_WHILE_WRITING).offering(*choices, "time-up")
        cue = Line(TIME_UP, after=start_timer(talk, timer))
        if not talk.table.waits:
            return talk.until(*_WHILE_WRITING, done=is_done, choices=choices)
        reply = talk.wait(cue, lambda said: said.says(*_WHILE_WRITING) or is_done(), question, timer=True)
        if reply is None:
            return Reply(Said(TIME_UP), Meaning(Intent("time-up"), TIME_UP, True, False))
        return reply if reply.says(*_WHILE_WRITING) else None

    def _reopen(self, request: Intent) -> None:
        """Until the reveal, nobody's writing is lost to a hasty "finished"."""
        on_phones = {scorer for scorer in self.by(Way.PHONE) if self._holders[scorer] in request.players}
        if not (self._round.pens_down and (on_phones or self.by(Way.PAPER))):
            self._talk.say("Take your time.")
            return
        self._reopened = on_phones
        self.hand_out_sheets()
        self._talk.say("Carry on writing. Say keeper, finished, when you are.")
        self.wait_for_writers()
        self.pens_down()
        self._reopened = set()

    def _is_too_soon(self, call: Reply) -> bool:
        """Only the table can go on without a phone."""
        insists = call.says("take-answers") and not call.is_from_a_phone
        if insists or not (names := self.still_writing()):
            return False
        regardless = self._talk.instruction("To go on regardless, say keeper, take answers.")
        self._talk.say(f"I'm waiting for {listed(names)}.", regardless)
        return True

    def pens_down(self) -> None:
        if phones := self._talk.table.phones:
            self._lock_phones(phones)
        self._session.record(PensDown(), self._round)
        if self.by(Way.PAPER):
            pens_down = self._talk.instruction("Pens down, sheets face down.", "Pens down.")
            self._talk.say(pens_down, view=Notice("Pens down"))

    def take_dictation(self) -> None:
        setup = self._session.setup
        apart = setup.privacy in (Privacy.HEADSET, Privacy.EARLY_HEADSET)
        has_speakers = bool(self._unlocked(Way.VOICE))
        while waiting := self._unlocked(Way.VOICE):
            name = self._session.name(self._holders[waiting[0]])
            with self._session.asking_scorer(waiting[0], self._round):
                if apart:
                    self._when_ready(
                        f"{name}, take me or the headset out of earshot", f"{name}, out of earshot"
                    )
                self._dictate(waiting[0], self._prompt(name, apart), apart)
                if waiting[1:] or apart:
                    self._talk.say("Locked.", view=Notice("Locked"))
        if apart and has_speakers:
            self._when_ready("Come back to the table", "Come back")
        if self._round.pens_down:
            self._rescue_lost_phones()

    def _lock_phones(self, phones: Phones) -> None:
        seats, gone = self._unlocked(Way.PHONE), self._out_of_touch()
        # All are frozen before any is read, so that everyone stops at once.
        for scorer in seats:
            phones.hand(self._guest(scorer), Notice("Locked", ("Wait for the answers.",)))
        for scorer in seats:
            boxes = phones.draft(self._guest(scorer)).boxes
            answers = boxes if self._sheets.choices else tuple(filter(None, boxes))
            self._session.record((Drafted if scorer in gone else Locked)(scorer, answers), self._round)

    def _rescue_lost_phones(self) -> None:
        """A flat battery need not cost a round, and a guest who has left does not hold it up."""
        while waiting := self._unlocked(Way.PHONE):
            scorer, name = waiting[0], self._session.name(self._holders[waiting[0]])
            with (
                self._session.asking_scorer(scorer, self._round),
                self._session.only_for(self._holders[scorer]),
            ):
                if self._talk.offer(
                    f"{name}, your phone is out of touch. Would you like to answer aloud?", "offer"
                ):
                    self._dictate(scorer, self._prompt(name, apart=False))
                else:
                    self._session.record(Locked(scorer, self._round.drafts.get(scorer, ())), self._round)

    def _unlocked(self, way: Way) -> list[int]:
        return [scorer for scorer in self.by(way) if scorer not in self._round.sheets.keys() - self._reopened]

    def _prompt(self, name: str, apart: bool) -> str:
        asking = self._sheets.asking
        prompt = f"{asking.capitalize()}?" if self._session.setup.solo else f"{name}, {asking}?"
        if not self._sheets.choices:
            prompt += self._talk.instruction(" Tell me when you've finished.")
        if self._unlocked(Way.VOICE)[1:] and not apart:
            prompt = self._talk.instruction("No reactions, please. ") + prompt
        return prompt

    def _dictate(self, scorer: int, prompt: str, private: bool = False) -> None:
        who = self._session.setup.scorer_name(scorer)
        self._talk.prepare("Locked.", "The answers are:")
        with self._talk.moment(f"The card is covered, and I am taking answers from {who}."):
            self._sheets.take_down(self._round, scorer, prompt, private)

    def _when_ready(self, full: str, brief: str) -> None:
        then = ", then say keeper, ready."
        with self._talk.moment(help=full + then):
            self._talk.until(
                "ready", "continue", "finished", prompt=self._talk.instruction(full, brief) + then
            )

    def nobody_objects(self, question: str, otherwise: str) -> bool:
        """One guest may call "finished" too soon, so the others get a last word."""
        if len(self._session.setup.staying) == 1:
            return True
        with self._talk.asking(_LAST_CALL, question):
            self._talk.say(question)
            cue = Line(
                "", after=_LAST_CALL_SECONDS_ON_PAGES if self._talk.table.pages else _LAST_CALL_SECONDS
            )
            reply = self._talk.wait(cue, lambda reply: self._objection(reply) is not None, _LAST_CALL)
        if reply is None or not self._objection(reply):
            return True
        self._held_by_noise = not reply.sure
        self._talk.say(otherwise)
        return False

    def _objection(self, reply: Reply) -> bool | None:
        """Any short remark but a clear no holds the lock. None is other talk, or a line typed ahead."""
        if reply.is_phone_news:
            return None
        if not reply.sure:
            return None if self._held_by_noise else True  # twice running, it is the room's noise
        if reply.says("wait", "pause"):
            return True
        if reply.yes_no is not None:
            return reply.yes_no
        return None if reply.is_direct or reply.is_table_talk else not reply.says("finished", "ready")

    def _given_up_on_phones(self) -> bool:
        gone = self._out_of_touch()
        names = listed([self._session.name(self._holders[scorer]) for scorer in gone])
        self._talk.say(f"I've lost the phone of {names}. Wake it up, or I'll go on.")
        cue = Line("Going on.", after=_LOST_PHONE_SECONDS)
        back = self._talk.wait(
            cue, lambda reply: reply.is_phone_news and self._out_of_touch() != gone, timer=True
        )
        return back is None

    def _out_of_touch(self) -> list[int]:
        phones = self._talk.table.phones
        present = {guest.id for guest in phones.guests() if guest.present} if phones else set()
        return [scorer for scorer in self.still_on_phones() if self._guest(scorer) not in present]

    def _guest(self, scorer: int) -> str:
        return self._session.setup.seats[self._holders[scorer]].guest

    def _offer_practice(self) -> None:
        choice = self._talk.choose(
            "The card is covered. Go on, take a new card, or hear it again as practice, with no score?",
            ("go-on", "new-card", "practice"),
        )
        if choice.name != "go-on":
            raise RoundVoid(practise=choice.name == "practice")
        self._talk.say("Going on.")
