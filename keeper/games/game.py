"""A game so far: its rounds, totals and leaders, rebuilt from the facts of play."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce

from keeper.games import facts
from keeper.games.changes import changed
from keeper.games.deck import Card
from keeper.games.facts import Answers, Fact
from keeper.games.levels import Knobs, knobs_of
from keeper.games.recall import Ruling, Scene, coop_target_for
from keeper.games.setup import GameName, Privacy, Setup, Turn, Way


@dataclass
class Round:
    index: int  # counts every deal, void ones too
    turn: Turn
    card: Card | None = None
    practice: bool = False
    read: bool = False
    pens_down: bool = False
    revealed: bool = False
    void: bool = False
    closed: bool = False
    drafts: dict[int, Answers] = field(default_factory=dict)
    sheets: dict[int, Answers] = field(default_factory=dict)
    points: dict[int, int] = field(default_factory=dict)
    adjusted: set[int] = field(default_factory=set)
    rulings: list[Ruling] = field(default_factory=list)
    moves: list[facts.Moved] = field(default_factory=list)
    # For a score that a dispute has overtaken: the sheet and the rulings that it was marked by.
    outdated: dict[int, tuple[Answers, list[Ruling]]] = field(default_factory=dict)
    setup: Setup | None = None  # as it stood for this round
    nearly: dict[int, tuple[Answers, ...]] = field(default_factory=dict)  # as in Locked
    earned: dict[int, tuple[int, ...]] = field(default_factory=dict)  # as in Scored
    seconds: int = 0

    @property
    def counts(self) -> bool:
        return not (self.void or self.practice)

    def apply(self, fact: facts.RoundFact) -> None:
        match fact:
            case facts.Read():
                self.read = True
            case facts.PensDown():
                self.pens_down = True
            case facts.Drafted(seat, answers):
                self.drafts[seat] = answers
            case facts.Locked(seat, answers, _, scores, nearly):
                self._rescore(scores)
                self.sheets[seat] = answers
                self.nearly[seat] = (nearly or self.nearly.get(seat, ()))[: len(answers)]
            case facts.Revealed(scene, shift):
                self.revealed, self.card = True, scene or shift or self.card
            case facts.Scored(seat, points, adjusted, lines):
                self.points[seat] = points
                if lines is not None:
                    self.earned[seat] = lines
                self.adjusted |= {seat} if adjusted else set()
                self.outdated.pop(seat, None)
            case facts.Ruled(ruling, scores):
                self._rescore(scores)
                self.rulings.append(ruling)
            case facts.Moved():
                self.moves.append(fact)
            case facts.Voided():
                self.void = self.closed = True
            case facts.Closed(seconds):
                self.closed, self.seconds = True, seconds

    def _rescore(self, scores: tuple[facts.Scored, ...] | None) -> None:
        if scores is None:
            for seat in self.sheets.keys() & self.points.keys():
                self.outdated.setdefault(seat, (self.sheets[seat], list(self.rulings)))
            return
        self.outdated.clear()
        for scored in scores:
            self.apply(scored)


@dataclass
class Game:
    setup: Setup
    rounds: list[Round] = field(default_factory=list)
    ended: bool = False
    cut_to: int | None = None  # the last round, if the table ended the game early
    pending: list[facts.Switched | facts.Levelled] = field(default_factory=list)
    _heard_a_card: set[int] = field(default_factory=set)  # the seats that were there at any deal

    def apply(self, fact: Fact, index: int) -> None:
        """`index` says which round the fact belongs to."""
        if isinstance(fact, facts.Switched | facts.Levelled):
            changed(self.setup, fact)  # a damaged one is refused now, not when its turn comes
            self.pending.append(fact)
        elif isinstance(fact, facts.TableFact):
            self.setup = changed(self.setup, fact)
            if isinstance(fact, facts.Agreed) and self.open_round:
                self.open_round.setup = self.setup
        elif isinstance(fact, facts.Shortened):
            self._shorten(fact.number)
        elif isinstance(fact, facts.Ended | facts.Reopened):
            self.ended = isinstance(fact, facts.Ended)
        elif isinstance(fact, facts.Dealt):
            self._begin(Round(index, fact.turn, fact.scene or fact.shift, fact.practice))
        else:
            self._round(index).apply(fact)
        if self.pending and self.round_in_play is None:
            self.setup, self.pending = self.setup_ahead, []

    @property
    def setup_ahead(self) -> Setup:
        """As it will be for the next round."""
        return reduce(changed, self.pending, self.setup)

    @property
    def last_round(self) -> int:
        return self.setup.rounds if self.cut_to is None else self.cut_to

    @property
    def round_in_play(self) -> int | None:
        """Its number. With a card each, a round is still in play between its deals."""
        if self.open_round:
            return self.open_round.turn.number
        following = None if self.ended else self.next_turn()
        return following.number if following and following.number == self.rounds_played else None

    @property
    def next_round(self) -> int:
        """The number of the first round that has yet to begin in earnest."""
        if self.open_round and self.open_round.practice:
            return self.open_round.turn.number
        return (self.round_in_play or self.rounds_played) + 1

    @property
    def attendees(self) -> list[int]:
        """The seats of all who were there for any of it."""
        numbers = {1, *(round_.turn.number for round_ in self.rounds)}
        played = {index for index, seat in enumerate(self.setup.seats) if any(map(seat.is_in, numbers))}
        # Whoever goes before a shared sheet is locked may still have helped to fill it.
        return sorted(played | self._heard_a_card if self.setup.coop else played) or [0]

    @property
    def is_solo(self) -> bool:
        return len(self.attendees) == 1

    @property
    def is_a_contest(self) -> bool:
        return not (self.setup.coop or self.is_solo)

    @property
    def rounds_played(self) -> int:
        return max((r.turn.number for r in self.rounds if r.counts and r.closed), default=0)

    @property
    def next_index(self) -> int:
        return self.rounds[-1].index + 1 if self.rounds else 0

    @property
    def open_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].closed else None

    @property
    def scored_rounds(self) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.counts and round_.points]

    def next_turn(self) -> Turn | None:
        """A void or practice round is played again, with the same reader."""
        played = {
            (r.turn.number, seat) for r in self.rounds if r.counts and r.closed for seat in r.turn.seats
        }
        for turn in self.setup.turns():
            # By seat, since who shares a card can change when a game is resumed without its phones.
            waiting = tuple(seat for seat in turn.seats if (turn.number, seat) not in played)
            if waiting and turn.number <= self.last_round:
                return replace(turn, seats=waiting)
        return None

    def still_in(self, round_: Round) -> list[int]:
        """The seats that were dealt in and have not gone since."""
        seats, number = self.setup.seats, round_.turn.number
        return [seat for seat in round_.turn.seats if self.setup.coop or seats[seat].is_in(number)]

    def most(self, round_: Round) -> int:
        """The highest score of this round."""
        if isinstance(round_.card, Scene) and round_.turn.reader is None:
            return len(round_.card.lines)
        return (round_.setup or self.setup).points_a_round

    def totals(self) -> dict[int, int]:
        rounds = self.scored_rounds
        return {
            seat: self.setup.seats[seat].head_start + sum(round_.points.get(seat, 0) for round_ in rounds)
            for seat in self.setup.scorers
        }

    def maximum(self, seat: int) -> int:
        return sum(self.most(round_) for round_ in self.scored_rounds if seat in round_.points)

    def rounds_of(self, seat: int) -> int:
        return sum(seat in round_.points for round_ in self.scored_rounds)

    @property
    def is_uneven(self) -> bool:
        """Whether comings and goings left players with unequal rounds. A race to five is still a race."""
        has_changed = self.cut_to is not None or any(s.missed or s.gone_from for s in self.setup.seats)
        counts = {self.rounds_of(seat) for seat in self.setup.scorers} - {0}
        return has_changed and len(counts) > 1 and not self.has_a_finish_line

    def merits(self) -> dict[int, Fraction]:
        """What decides the game, for those who can win it: totals, or else points a round."""
        played = {seat: rounds for seat in self.setup.scorers if (rounds := self.rounds_of(seat))}
        totals = self.totals()
        if not self.is_uneven:
            return {seat: Fraction(totals[seat]) for seat in played or totals}
        half = len({round_.turn.number for round_ in self.scored_rounds}) / 2
        enough = min(half, max(played.values()))
        return {seat: Fraction(totals[seat], rounds) for seat, rounds in played.items() if rounds >= enough}

    def leaders(self) -> list[int]:
        merits = self.merits()
        return [seat for seat, merit in merits.items() if merit == max(merits.values())]

    def ranked(self) -> list[int]:
        """Those who can win come first."""
        merits, totals = self.merits(), self.totals()
        seats = [seat for seat in totals if self.setup.coop or seat in self.attendees]
        return sorted(seats, key=lambda seat: (seat not in merits, -merits.get(seat, totals[seat])))

    def winners(self) -> list[int]:
        is_decided = self.ended and self.is_a_contest and self.scored_rounds and not self.setup.unscored
        return self.leaders() if is_decided else []

    def coop_target(self) -> int | None:
        """Only Room for Recall publishes one."""
        if not (self.setup.coop and self.setup.game is GameName.RECALL):
            return None
        sizes = [self.most(round_) for round_ in self.rounds if round_.counts]
        to_come = [self.setup_ahead.points_a_round] * (self.last_round - len(sizes))
        return sum(map(coop_target_for, [*sizes, *to_come]))

    def knobs(self) -> list[Knobs]:
        """The different settings at which its scored rounds were played."""
        every = [knobs_of(round_.setup or self.setup) for round_ in self.scored_rounds]
        return [knobs for at, knobs in enumerate(every) if knobs not in every[:at]]

    def labels(self) -> list[str]:
        """What sets these scores apart from those of the published game."""
        setup = self.setup
        tables = [round_.setup or setup for round_ in self.scored_rounds] or [setup]
        dictating = max(len(table.seats_by(Way.VOICE)) for table in tables)
        reads_cards = setup.game in (GameName.RECALL, GameName.SHIFT)
        marks = {
            "relaxed, with notes": setup.access.notes,
            "a card each": setup.privacy is Privacy.CARD_EACH,
            "answers overheard": reads_cards
            and dictating > 1
            and not setup.coop
            and setup.privacy is Privacy.OPEN,
            "generated cards": setup.generated,
            "adjusted": any(round_.adjusted for round_ in self.scored_rounds),
            "unscored": setup.unscored,
            "unequal rounds": self.is_uneven,
            "ended early": self.last_round < setup.rounds,
            "level changed": len(self.knobs()) > 1,
            **{f"{seat.name} started on {seat.head_start}": seat.head_start > 0 for seat in setup.seats},
        }
        return [label for label, applies in marks.items() if applies]

    @property
    def has_a_finish_line(self) -> bool:
        return bool(self.setup.house.get("five_points")) and self.cut_to is None

    def _shorten(self, number: int) -> None:
        self.cut_to = number if number < self.setup.rounds else None
        for round_ in self.rounds:
            if round_.turn.number > number:
                round_.apply(facts.Voided())

    def _begin(self, new: Round) -> None:
        if unfinished := self.open_round:
            # Only a damaged journal leaves a round open. It counts if it has scores.
            unfinished.closed, unfinished.void = True, not unfinished.points
        new.setup = self.setup
        self._heard_a_card |= {at for at, seat in enumerate(self.setup.seats) if seat.is_in(new.turn.number)}
        self.rounds.append(new)

    def _round(self, index: int) -> Round:
        for round_ in reversed(self.rounds):
            if round_.index == index:
                return round_
        # The deal was lost from the journal; its scores need not be.
        self._begin(Round(index, self.next_turn() or Turn(self.setup.rounds, self.setup.scorers)))
        return self.rounds[-1]
