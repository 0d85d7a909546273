"""A scripted table with a virtual clock, so that a test of the host reads as a conversation."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from keeper.host.evening import Evening
from keeper.host.kit import Kit, make_judge
from keeper.host.phones import BlankSheet, Draft, Guest
from keeper.host.setup.choices import SetupChoices, read_names
from keeper.host.table import InputEnded, Interruption, PhoneNews, Said, Tapped
from keeper.host.views import Invitation
from keeper.storage.decks import chosen_deck
from keeper.storage.history import game_to_resume
from keeper.storage.settings import Settings
from tests.support.meaning import interpreter

SPEAKING_SECONDS_PER_WORD = 0.4
_A_THINK = 3
SILENCE = None
SPEAKER_FAILS = object()


@dataclass
class After:
    """Said in the first timed pause that follows keeper's `cue`, this many seconds in."""

    cue: str
    reply: object
    seconds: float = 1.0


@dataclass
class Over:
    """Said while keeper is in the middle of its `cue`."""

    cue: str
    reply: object


@dataclass
class Taps:
    """By a guest, or else on the laptop. A `late` one is on the question that the last tap answered."""

    label: str
    guest: str | None = None
    late: bool = False
    words: str = ""
    numbers: tuple = ()


def mumbled(text=""):
    return Said(text, sure=False)


def unclear(*wordings):
    """Each wording is followed by its chance."""
    return Said(
        wordings[0], wordings[1] >= 0.6, wordings=tuple(zip(wordings[::2], wordings[1::2], strict=True))
    )


def typed(text):
    return Said(text, typed=True)


class FakePhones:
    def __init__(self, *names):
        self.people = {name: Guest(f"id-{name}", name, True) for name in names}
        self.drafts, self.handed = {}, {f"id-{name}": [] for name in names}
        self.asking, self.settled, self.notes = [], [], {}

    def invitation(self):
        return Invitation("https://example.invalid", "example.invalid", "CODE", tuple(self.people))

    def guests(self):
        return tuple(self.people.values())

    def expect_back(self, guests, guarded=False):
        self.expected, self.guarded = guests, guarded

    def requests(self):
        return tuple(self.asking)

    def settle(self, request, granted):
        self.asking.remove(request)
        self.settled.append((request.guest.name, granted))

    def note(self, guest, words):
        self.notes[guest] = words

    def finish(self, guest):
        self.drafts[guest] = Draft(self.draft(guest).boxes, True)

    def hand(self, guest, view):
        self.handed.setdefault(guest, []).append(view)
        if isinstance(view, BlankSheet):
            self.drafts.pop(guest, None)

    def draft(self, guest):
        return self.drafts.get(guest, Draft((), False))

    def writes(self, name, *boxes, done=True, present=True):
        """A step for a script."""

        def step():
            self.drafts[f"id-{name}"] = Draft(boxes, done)
            self.people[name] = Guest(f"id-{name}", name, present)
            return PhoneNews(guest=f"id-{name}")

        return step


class ScriptedTable:
    """Replies are strings, Said, SILENCE, After, Over, or functions that give one of those."""

    waits = True

    def __init__(self, replies, phones=None, has_voice=True, pages=False):
        self.phones, self.has_voice, self.breaks = phones, has_voice, 0
        self.pages, self.offers = self if phones or pages else None, []
        self.replies = deque(replies)
        self.events = []  # everything a player could notice, in order
        self.spoken = []  # (start, end, text)
        self.voice, self.report = (1.0, 1.0), ""
        self._now = self._quiet_since = 0.0
        self._cue_from = 0
        self.sound_checks = []  # the line that each one followed

    @property
    def lines(self):
        return [text for _, _, text in self.spoken]

    @property
    def said(self):
        return " ".join(self.lines)

    @property
    def views(self):
        return [what for kind, what in self.events if kind == "show"]

    def between(self, first, last):
        """What keeper said after the first `first` and before the next `last`."""
        assert first in self.said and last in self.said.split(first, 1)[1], self.said
        return self.said.split(first, 1)[1].split(last, 1)[0]

    def silence_before(self, words):
        index = next(i for i, text in enumerate(self.lines) if words in text)
        return round(self.spoken[index][0] - self.spoken[index - 1][1], 3)

    def say(self, *lines, wanted=None):
        for index, line in enumerate(lines):
            self._speak(line, line.after or 0)
            if self.replies and isinstance(step := self.replies[0], Over) and step.cue in line.text:
                heard = self._heard(self.replies.popleft().reply)
                if wanted(heard):
                    return Interruption(heard, lines[index:])
        return None

    def prepare(self, lines):
        pass

    def offer(self, controls):
        self.offers.append(controls)

    def link_to(self, report):
        self.report = report

    def buttons(self, prompt, name=None):
        """The answers that were last on offer at this question, to that guest or else on the laptop."""
        controls = next(each for each in reversed(self.offers) if prompt in each.prompt)
        return [button.label for button in controls.buttons_for(name and f"id-{name}") if button.answers]

    def show(self, view):
        self.events.append(("show", view))

    def listen(self, expect, seconds=None):
        self.events.append(("listen", (expect, seconds)))
        if not self.replies:
            raise InputEnded
        if self.replies[0] == "yes" and seconds is not None and seconds <= _A_THINK:
            return None  # nobody agrees to a sheet before it has been read back
        assert not isinstance(self.replies[0], After), f"no pause came for {self.replies[0]}: {self.said}"
        heard = self._heard(self.replies.popleft())
        assert heard or seconds, f"keeper would wait for ever after: {self.lines[-3:]}"
        self._now = self._quiet_since = self._now + (1.5 if heard else seconds)
        return heard

    def wait(self, seconds, expect, wanted, then, timer=False):
        self.events.append(("wait", (expect, seconds, timer)))
        while self.replies and isinstance(step := self.replies[0], After):
            if step.cue not in " ".join(self.lines[self._cue_from :]):
                break
            heard = self._heard(self.replies.popleft().reply)
            self._now = self._quiet_since + step.seconds
            if heard and wanted(heard):
                self._cue_from = len(self.spoken) - 1
                return heard
        self._speak(then, seconds)
        return None

    def clock(self):
        return self._now

    def check_the_sound(self):
        self.sound_checks.append(self.lines[-1])

    def adjust_voice(self, rate, volume):
        self.voice = rate, volume

    def _speak(self, line, after):
        start = max(self._now, self._quiet_since + after)
        self._now = self._quiet_since = start + len(line.text.split()) * SPEAKING_SECONDS_PER_WORD
        if line.view:
            self.show(line.view)
        if line.text:
            self.spoken.append((start, self._now, line.text))
            self.events.append(("say", line.text))

    def _heard(self, reply):
        if reply is SPEAKER_FAILS:
            self.breaks += 1
            return None
        reply = reply() if callable(reply) else reply
        reply = self._tapped(reply) if isinstance(reply, Taps) else reply
        heard = Said(reply) if isinstance(reply, str) else reply
        self.events.append(("heard", heard))
        return heard

    def _tapped(self, step):
        labels = tuple(step.label.split(" + "))
        if not step.late:
            self._tapped_on = self.offers[-1]
        assert labels[0] in [button.label for button in self._tapped_on.buttons], (step, self.lines[-3:])
        guest = step.guest and f"id-{step.guest}"
        return Tapped(self._tapped_on.question, labels, guest, step.words, step.numbers)


@cache
def kit_for(path):
    deck = chosen_deck(Path(path) if path else None)
    return Kit(deck, make_judge(deck))


def play(game, *replies, players="", phones=None, has_voice=True, pages=False, cards="", **choices):
    """Host an evening until the replies run out. The table comes back with its `game`."""
    names = read_names(players) if players else ()
    choices = {"seed": 1, "coop": False if names else None, "cards": tuple(cards.split()), **choices}
    table = ScriptedTable(replies, phones, has_voice, pages)
    return host(table, SetupChoices(game=game, names=names, **choices))


def resume(*replies, phones=None):
    return host(ScriptedTable(replies, phones), SetupChoices(seed=0), game_to_resume())


def evening_at(table, choices):
    return Evening(table, choices, Settings(), kit_for, interpreter())


def host(table, choices, resumed=None, hear_all=True):
    evening = evening_at(table, choices)
    with suppress(InputEnded):
        evening.host(resumed)
    assert not (hear_all and table.replies), f"never heard {list(table.replies)}: {table.said}"
    table.game = evening.session and evening.session.game
    return table


def totals(table):
    return {table.game.setup.scorer_name(seat): total for seat, total in table.game.totals().items()}
