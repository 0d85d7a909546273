"""What Room for Recall and Shift Log share: a card is read, covered, answered and then revealed."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice
from random import Random
from typing import ClassVar

from keeper.games.codes import GENERATED
from keeper.games.dealing import C, draw, needs_reshuffle
from keeper.games.deck import Card
from keeper.games.fairness import fits_printed_cards
from keeper.games.game import Round
from keeper.games.levels import LEVELS
from keeper.games.setup import Privacy, Seat, Setup
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.routines import COMMANDS_ONLY, Handler
from keeper.host.rounds.rule_book import Terms
from keeper.host.rounds.script import RoundVoid, Script
from keeper.host.setup.choices import SetupChoices
from keeper.host.sheets.marking import Marking
from keeper.host.sheets.setup import card_game, card_options, card_summary
from keeper.host.sheets.sheet import Sheets
from keeper.host.table import Line
from keeper.host.views import Notice, View
from keeper.language.intents.intent import Intent
from keeper.language.intents.naming import card_named, gives_away
from keeper.language.intents.question import Choice, Question
from keeper.language.numbers import number_word
from keeper.language.text import written_words
from keeper.problem import Problem
from keeper.prose import listed
from keeper.storage.history import games_like, past_games

MOST_CARDS_BY_EAR = 29
_AGAIN = ("Once more.", "And a last time.")


class CardScript(Script):
    timed: ClassVar[bool]  # whether a clock runs while the card is read and answered
    has_sheets = True
    sheets: Sheets

    @classmethod
    def set_up(cls, choices: SetupChoices, seats: tuple[Seat, ...]) -> Setup:
        return card_game(cls.name, choices, seats)

    @classmethod
    def options(cls, setup: Setup) -> list[Intent]:
        return card_options(setup, cls.timed)

    @classmethod
    def summary(cls, setup: Setup) -> list[str]:
        return card_summary(setup, cls.timed)

    @classmethod
    def terms(cls, setup: Setup) -> Terms:
        return {
            **super().terms(setup),
            "human_reader": setup.human_reader,
            "notes": setup.access.notes,
            "teams": setup.teams,
            "readings": times(setup.access.readings),
            "levels": number_word(len(LEVELS[cls.name])),
        }

    @classmethod
    def check_table(cls, setup: Setup) -> None:
        super().check_table(setup)
        if setup.human_reader and not fits_printed_cards(setup):
            raise Problem("Your printed cards are not that size.")

    @abstractmethod
    def cards(self) -> Sequence[Card]: ...

    def marks(self, round_: Round) -> View:
        return Marking(self.session, self.sheets, round_).view()

    def hand_out_marks(self, round_: Round) -> None:
        Marking(self.session, self.sheets, round_).hand_out()

    def survives_a_break(self, round_: Round) -> bool:
        return round_.read

    def can_go_on(self, round_: Round) -> bool:
        reader, seats = round_.turn.reader, self.setup.seats
        has_lost_its_reader = reader is not None and not (
            round_.read or seats[reader].is_in(round_.turn.number)
        )
        return super().can_go_on(round_) and not has_lost_its_reader

    def commands(self) -> dict[str, Handler]:
        return {"new-cards": self._new_cards, "card-title": self._tell_title}

    @property
    def shuns_repeats(self) -> bool:
        """Someone who plays alone would soon know the built-in cards by heart."""
        return self.game.is_solo and not self.setup.deck

    def dealt(self) -> list[str]:
        return [round_.card.code for round_ in self.game.rounds if round_.card and not round_.practice]

    def draw(self, cards: Sequence[C], chance: Random, too_few: str) -> C | None:
        """None once the deck has run out. Before a game's first deal, `too_few` left means a reshuffle."""
        setup, codes, used = self.setup, {card.code for card in cards}, set()
        with self.session.saving():
            used = self.session.settings.used_cards & codes
            if self.shuns_repeats:
                used |= self._seen_before
            needed = len(setup.turns()) - len(setup.cards)
            short = needed > 0 and needs_reshuffle(setup.game, len(codes - used), needed)
            if used and short and not (self.dealt() or self.shuns_repeats):
                used = set()
                self.session.settings.reshuffle(codes)
                self.talk.say(f"{too_few}, so I've reshuffled. For unseen ones, say keeper, new cards.")
        card = draw(cards, setup.cards, self.dealt(), used, chance)
        return card and self.put_aside(card)

    @cached_property
    def _seen_before(self) -> set[str]:
        """A reshuffle for other people's games does not make these fresh."""
        games = games_like(self.game, past_games())
        return {round_.card.code for saved in games for round_ in saved.game.rounds if round_.card}

    def put_aside(self, card: C) -> C:
        with self.session.saving():
            self.session.settings.mark_used(card.code)
        return card

    def announce(self, round_: Round, instruction: str) -> None:
        heading = self.heading(round_)
        players = listed([self.session.name(seat) for seat in round_.turn.seats])
        whose = f"{players}, this one is yours." if self.setup.privacy is Privacy.CARD_EACH else ""
        is_made = round_.card and round_.card.code.startswith(GENERATED) and round_.card not in self.cards()
        made = self.talk.instruction("A newly made card.") if is_made and not round_.practice else ""
        title = self._title(round_) if self.setup.deck else ""
        is_first = not any(
            other.turn.number == round_.turn.number and other.counts and other.closed
            for other in self.game.rounds
        )
        self.talk.say(f"{heading}." if is_first else "", whose, made, title, view=Notice(heading))
        self.coach(round_, "listen")
        self.talk.say(instruction)

    def _title(self, round_: Round) -> str:
        card = round_.card
        if not (card and card.title) or card.code.startswith(GENERATED):
            return ""
        is_safe = round_.revealed or not gives_away(card, self.session.kit.judge)
        return f"This card is called {card.title.rstrip('.')}." * is_safe

    def _tell_title(self, _: Intent) -> None:
        """While a card is covered, even whether its title is safe would say something about it."""
        round_ = self.game.rounds[-1]
        title = self._title(round_) if round_.revealed or not round_.read else ""
        otherwise = "This card has no title." if round_.revealed else "Ask me once the answers are out."
        self.talk.say(title or otherwise)

    def read_aloud(
        self,
        line: Line,
        wanted: Callable[[Reply], object] = lambda reply: False,
        question: Question = COMMANDS_ONLY,
        timer: bool = False,
    ) -> Reply | None:
        """Say a line of the card after its pause. A reading that anyone may have missed is not fair."""
        breaks = self.talk.table.breaks
        reply = self.talk.wait(line, wanted, question, timer, undisturbed=True)
        if self.talk.table.breaks != breaks:
            raise RoundVoid("The sound broke off during the reading.")
        return reply

    def wait_for_the_reader(self, round_: Round, full: str, brief: str) -> None:
        heading, reader = self.heading(round_), self._reader(round_)
        with self.talk.moment(f"{heading}. {reader} is reading.", full):
            opening = f"{heading}. {reader} reads, and sits this one out."
            instruction = self.talk.instruction(full, brief, about="reading a card")
            self.talk.say(opening, instruction, view=Notice(heading, (f"{reader} reads",)))
            self.talk.until("ready", "finished", choices=[Choice("It has been read", Intent("ready"))])

    def ask_which_card(
        self, round_: Round, cards: Sequence[C], ways: str, asking: Question, opening: Callable[[C], str]
    ) -> C | None:
        """keeper learns a human reader's card only after the lock, by one of the `ways` to name it.

        None for a card that it does not hold, such as a handwritten one. The reader then marks.
        """

        def read(reply: Reply) -> list[C] | None:
            if reply.says("skip"):
                return []
            card = reply.intent and card_named(reply.intent.words, cards, self.session.kit.judge)
            return [card] if card else None

        numbers: list[str] = [f"card {number_word(n + 1)}" for n in range(len(cards[:MOST_CARDS_BY_EAR]))]
        question = Question(asking.kind, ("skip", "wait", "wording"), titles=(*numbers, *asking.titles))
        codes = (
            Choice(f"{card.code} {card.title}".strip(), Intent("wording", words=card.code)) for card in cards
        )
        question = question.offering(
            *islice(codes, MOST_CARDS_BY_EAR), Choice("None of these", Intent("skip"))
        )
        prompt = f"Locked. {self._reader(round_)}, uncover the card, and tell me its {ways}."
        hint = f"Say its {ways}. If it isn't one of mine, say keeper, skip."
        while named := self.talk.ask(prompt, question, read, hint):
            if self.talk.confirm(f"Card {named[0].code}, which begins: {opening(named[0])} Is that it?"):
                return self.put_aside(named[0])
            prompt = f"Its {ways}?"
        return None

    def _reader(self, round_: Round) -> str:
        assert round_.turn.reader is not None
        reader = self.setup.seats[round_.turn.reader]
        return reader.name if reader.is_in(round_.turn.number) else "Someone"

    def _new_cards(self, command: Intent) -> None:
        if self.setup.human_reader:
            self.talk.say("You are using printed cards. To print more, run keeper deck generate.")
            return
        round_ = self.game.open_round
        unfinished = round_ is not None and not round_.revealed
        question = f"Play on with newly made cards{', and drop this one' if unfinished else ''}?"
        if self.session.agrees(question, "void", otherwise="Going on."):
            self.session.agree(generated=True, cards=())
            if unfinished:
                raise RoundVoid
            self.talk.say("New cards from now on.")


def times(readings: int) -> str:
    return ("once", "twice", "three times")[readings - 1]


def spelt(words: str) -> str:
    """ "Toast rack" becomes "toast: T, O, A, S, T. rack: R, A, C, K."."""
    parts = written_words(words.replace("'", " "))  # an apostrophe has no sound
    return " ".join(f"{part}: {', '.join(part.upper())}." for part in parts)


def read_over(lines: list[Line], readings: int) -> list[Line]:
    whole = list(lines)
    for cue in _AGAIN[: readings - 1]:
        whole += [Line(cue, after=lines[0].after), *lines]
    return whole
