"""Hosting Shift Log: the start, a time to study, the updates, "write", and the reveal."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from keeper.games.facts import Dealt, Drafted, Read, Revealed
from keeper.games.game import Round
from keeper.games.generate import make_shifts
from keeper.games.setup import TITLES, Access, GameName, Setup, Turn, Way
from keeper.games.shift import FEWEST_SWAPS, SHELVES, STUDY_SECONDS, SWAPS, ShiftCard
from keeper.host.conversation.commands import pause
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.routines import Handler, at_once
from keeper.host.rounds.pacing import start_timer
from keeper.host.rounds.rule_book import Terms
from keeper.host.rounds.session import Session
from keeper.host.sheets.answering import Answering
from keeper.host.sheets.disputes import Disputes
from keeper.host.sheets.marking import Marking
from keeper.host.sheets.script import MOST_CARDS_BY_EAR, CardScript, read_over, spelt, times
from keeper.host.sheets.setup import WISHES, seconds_to_answer
from keeper.host.shift.dictation import spoken_row
from keeper.host.shift.sheet import RowSheets, shift_of
from keeper.host.table import Line
from keeper.host.views import Notice, OpenShelves, Update
from keeper.language.expect import Kind
from keeper.language.intents import question as questions
from keeper.language.intents.intent import LAST, Intent, Shelves
from keeper.language.intents.question import Question
from keeper.language.numbers import number_word
from keeper.prose import listed

_READER_STARTS_WITHIN = 6
_EARLY = ("ready", "finished", "take-answers", "time-up")
_ANSWER_HELP = "Work out the five shelves. If everyone is done, say keeper, ready."
_ANSWERING_EARLY = "Say keeper, ready, to answer early."
_UPDATE_HELP = "Picture each swap. If you missed this update, say keeper, repeat."
_IN_A_GAP = replace(questions.commands("repeat"), just_asked=True)
_SHELF_GAP = 1.0
_CUE_GAP = 0.8
_SAME_AGAIN = Line("The same update again.")
_STUDY_CUE = Line(f"{STUDY_SECONDS} seconds to study.", after=_CUE_GAP)


class ShiftScript(CardScript):
    name, title, in_brief = GameName.SHIFT, TITLES[GameName.SHIFT], "following swaps"
    timed = True
    wishes = (*WISHES, "swaps", "longer-gaps", "more-time")
    how_to_query = "To query that, say keeper, why."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.sheets = RowSheets(session)

    @classmethod
    def rules(cls, setup: Setup) -> tuple[str, ...]:
        return (
            "Five shelves hold a bell, a key, a leaf, a cup and a star.",
            f"You'll hear where they start, then {number_word(setup.swaps or SWAPS)} swaps of two shelves.",
            "Notes are allowed." if setup.access.notes else "Follow them in your head.",
            "Each shelf that you name rightly at the end is a point.",
            "If you miss a swap, ask for it again before the next.",
        )

    @classmethod
    def terms(cls, setup: Setup) -> Terms:
        access = setup.access
        pace = {
            "study": STUDY_SECONDS,
            "gap": f"{access.gap:g}",
            "answer_seconds": f"{access.answer_seconds:g}",
        }
        return {**super().terms(setup), **pace, "swaps": number_word(setup.swaps or SWAPS)}

    @classmethod
    def seconds_a_round(cls, setup: Setup) -> float:
        access, cards = setup.access, len(replace(setup, rounds=1).turns())
        reading = 15 * access.readings + STUDY_SECONDS + (setup.swaps or SWAPS) * (access.gap + 4)
        return cards * (reading + access.answer_seconds + 15) + seconds_to_answer(setup, 0, 20)

    def cards(self) -> Sequence[ShiftCard]:
        return self.session.kit.deck.shifts

    def commands(self) -> dict[str, Handler]:
        return super().commands() | Disputes(self.session, self.sheets).commands()

    def deal(self, turn: Turn) -> Dealt:
        if self.setup.human_reader:
            return Dealt(turn)
        chance, swaps = self.session.chance(), self.setup.swaps
        cards = [
            card for card in self.cards() if swaps in (None, len(card.swaps)) and not self.setup.generated
        ]
        card = self.draw(cards, chance, "Every card has been played") if cards else None
        return Dealt(turn, shift=card or make_shifts(1, chance, swaps or SWAPS, self.dealt())[0])

    def deal_a_lesson(self, turn: Turn) -> Dealt:
        return Dealt(turn, shift=make_shifts(1, self.session.chance(), FEWEST_SWAPS)[0], practice=True)

    def play(self, round_: Round) -> None:
        answering = Answering(self.session, self.sheets, round_)
        if not round_.revealed:
            if not round_.read:
                read = self._read_card if round_.turn.reader is None else self._time_the_reader
                with self.talk.moment(pause=lambda _: pause(self.talk, ", or keeper, new card")):
                    read(round_, answering)
            elif not round_.pens_down:
                self.talk.speak(at_once(self._cue_to_answer(answering)))
            with answering.covered(f"{self.heading(round_)}. The updates are over.", _ANSWER_HELP):
                if not round_.pens_down:
                    self.coach(round_, "answer")
                    answering.hand_out_sheets()
                    self._answer_time(round_, answering)
                    answering.pens_down()
                answering.take_dictation()
            self.session.record(Revealed(shift=self._readers_card(round_)), round_)
        Marking(self.session, self.sheets, round_).score()

    def _read_card(self, round_: Round, answering: Answering) -> None:
        card, access, heading = shift_of(round_), self.setup.access, self.heading(round_)
        start, updates = _start_readings(card, access), _updates(card, access)
        self.talk.table.prepare([*start, *updates, _SAME_AGAIN])
        notes = "Notes are allowed." if access.notes else "No notes."
        self.announce(round_, self.talk.instruction(notes, about="notes"))
        with self.talk.moment(
            f"{heading}. These are the starting shelves.",
            "Remember the shelves. To hear one again, say keeper, repeat shelf three.",
            repeat=lambda command: self._repeat_start(card, command),
            spell=lambda _: self.talk.speak(Line(spelt(" ".join(sorted(card.start))), reading=True)),
        ):
            for line in start:
                self.read_aloud(line)
            self.read_aloud(updates[0], timer=True)
        for number, (update, following) in enumerate(pairwise(updates), 1):
            self._leave_a_gap(heading, number, update, following)
        self.session.record(Read(), round_)
        self._leave_a_gap(heading, len(updates), updates[-1], self._cue_to_answer(answering))

    def _leave_a_gap(self, heading: str, number: int, update: Line, following: Line) -> None:
        """It needs no "keeper" to ask for this update again. Any other talk leaves the gap as it is."""

        def asks_for_it(reply: Reply) -> bool:
            request = reply.says("repeat")
            return request is not None and not reply.is_from_a_phone and not _goes_back(request, number)

        repeat = self._one_repeat(number, update)
        with self.talk.moment(f"{heading}, after update {number}.", _UPDATE_HELP, repeat=repeat):
            while self.read_aloud(following, asks_for_it, _IN_A_GAP):
                self.talk.obey(Intent("repeat"))

    def _repeat_start(self, card: ShiftCard, command: Intent) -> None:
        lines = _shelf_lines(card, self.setup.access)
        asked = [at_once(lines[shelf - 1]) for shelf in command.numbers if 1 <= shelf <= SHELVES]
        self.talk.speak(*asked or lines)

    def _one_repeat(self, number: int, update: Line) -> Handler:
        repeats = [update]

        def repeat(command: Intent) -> None:
            if _goes_back(command, number):
                self.talk.say("I can't go back. Only the latest update can be repeated.")
            elif repeats:
                self.talk.speak(_SAME_AGAIN, at_once(repeats.pop()))
            else:
                self.talk.say("That update has had its one repeat.")

        return repeat

    def _time_the_reader(self, round_: Round, answering: Answering) -> None:
        talk, access = self.talk, self.setup.access
        often = times(access.readings)
        full = (
            f"Take a card. Read its start {often}, with the shelf numbers, "
            "then say keeper, ready. I'll call each update for you to read."
        )
        self.wait_for_the_reader(round_, full, f"Read the start {often}, then say keeper, ready.")
        talk.speak(at_once(_STUDY_CUE))
        with talk.moment(
            help="Reader, read each update when I call it. You may repeat it once, before the next."
        ):
            for number in range(1, SWAPS + 1):
                call = f"Update {number}"
                self.read_aloud(
                    Line(f"{call}.", Notice(call), after=STUDY_SECONDS if number == 1 else access.gap)
                )
                if talk.table.has_voice:
                    talk.hear_within(_READER_STARTS_WITHIN)  # the gap runs from the end of the reader's words
            self.session.record(Read(), round_)
            self.read_aloud(self._cue_to_answer(answering))

    def _cue_to_answer(self, answering: Answering) -> Line:
        setup = self.setup
        cue = "Write, or talk it over" if setup.coop and not setup.solo else "Write, or think"
        hint = self.talk.instruction(_ANSWERING_EARLY) if setup.solo or setup.coop else ""
        return _write_cue(setup.access, cue if answering.by(Way.VOICE) else "Write", hint)

    def _answer_time(self, round_: Round, answering: Answering) -> None:
        """The same for everyone. It ends early only if nobody wants the rest of it."""
        talk, alone = self.talk, self.game.is_solo and bool(answering.by(Way.VOICE))
        only_phones, is_called = not answering.by(Way.PAPER) and not answering.by(Way.VOICE), False

        def ends_early(reply: Reply) -> bool:
            nonlocal is_called
            if not reply.is_from_a_phone:
                return reply.says(*_EARLY, "timer") is not None or _whole_row(reply) is not None
            is_called |= reply.says(*_EARLY) is not None and not answering.finishes_own_sheet(reply)
            return (only_phones or is_called) and not answering.still_on_phones()

        if answering.by(Way.PHONE) and not talk.table.waits:
            answering.wait_for_writers()  # no clock is running, and phones need some time
            return
        question = Question(Kind.ROW, ("row", *_EARLY)) if alone else questions.commands(*_EARLY, "timer")
        question = question.offering(*answering.finished_buttons(Way.PAPER, Way.VOICE))
        time_up = _time_cue(self.setup.access)
        with talk.buttons.waiting_for(answering.still_writing):
            while reply := talk.wait(time_up, ends_early, question, timer=True):
                if timer := reply.says("timer"):
                    time_up = replace(time_up, after=start_timer(talk, timer))
                    continue
                if reply.says("time-up") and not reply.is_from_a_phone:
                    return
                if row := _whole_row(reply):
                    self.session.record(Drafted(round_.turn.seats[0], row), round_)
                if (only_phones and reply.is_from_a_phone) or len(answering.players) == 1:
                    return
                time_up, names = replace(time_up, after=talk.seconds_left), answering.still_writing()
                with talk.buttons.paused():
                    if is_called := bool(names):
                        talk.say(f"The clock runs on for {listed(names)}.")
                    elif answering.nobody_objects("Does anyone want the rest of the time?", "Carry on."):
                        return

    def _readers_card(self, round_: Round) -> ShiftCard | None:
        if round_.turn.reader is None:
            return None
        cards, ways = self.cards(), "code, title or starting shelves"
        asking = Question(
            Kind.ROW, titles=tuple(card.title for card in cards[:MOST_CARDS_BY_EAR] if card.title)
        )
        return self.ask_which_card(round_, cards, ways, asking, lambda card: spoken_row(card.start))


def _goes_back(request: Intent, latest: int) -> bool:
    return request.kind in ("shelf", "start") or request.numbers not in ((), (latest,), (LAST,))


def _whole_row(reply: Reply) -> tuple[str, ...] | None:
    shelves = reply.of(Shelves)
    return shelves.whole if shelves else None


def whole_reading(card: ShiftCard, access: Access) -> list[Line]:
    return [*_start_readings(card, access), *_updates(card, access), _write_cue(access), _time_cue(access)]


def _shelf_lines(card: ShiftCard, access: Access) -> list[Line]:
    view = OpenShelves(f"Card {card.code}", card.start)
    return [
        Line(f"Shelf {shelf}, {name}.", view, reading=True, after=_SHELF_GAP / access.rate)
        for shelf, name in enumerate(card.start, 1)
    ]


def _start_readings(card: ShiftCard, access: Access) -> list[Line]:
    return [
        Line(f"Card {card.code}.", after=_CUE_GAP),
        *read_over(_shelf_lines(card, access), access.readings),
        _STUDY_CUE,
    ]


def _updates(card: ShiftCard, access: Access) -> list[Line]:
    return [
        Line(
            f"Update {number}. Swap shelves {first} and {second}.",
            Update(number, first, second),
            reading=True,
            after=STUDY_SECONDS if number == 1 else access.gap,
        )
        for number, (first, second) in enumerate(card.swaps, 1)
    ]


def _write_cue(access: Access, cue: str = "Write", hint: str = "") -> Line:
    view = Notice(cue, ("What is on shelves 1 to 5 now?",))
    return Line(f"{cue}. {access.answer_seconds:g} seconds. {hint}".strip(), view, after=access.gap)


def _time_cue(access: Access) -> Line:
    return Line("Time.", Notice("Time"), after=access.answer_seconds)
