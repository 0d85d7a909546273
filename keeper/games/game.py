"""A game so far: its rounds, totals and leaders, rebuilt from the facts of play."""

from dataclasses import dataclass, field, replace

from keeper.games import facts
from keeper.games.deck import Card
from keeper.games.facts import Answers, Fact
from keeper.games.recall import COOP_TARGET_PER_ROUND, Ruling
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
            case facts.Locked(seat, answers, _, scores):
                self._rescore(scores)
                self.sheets[seat] = answers
            case facts.Revealed(scene, shift):
                self.revealed, self.card = True, scene or shift or self.card
            case facts.Scored(seat, points, adjusted):
                self.points[seat] = points
                self.adjusted |= {seat} if adjusted else set()
                self.outdated.pop(seat, None)
            case facts.Ruled(ruling, scores):
                self._rescore(scores)
                self.rulings.append(ruling)
            case facts.Moved():
                self.moves.append(fact)
            case facts.Voided():
                self.void = self.closed = True
            case facts.Closed():
                self.closed = True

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

    def apply(self, fact: Fact, index: int) -> None:
        """`index` says which round the fact belongs to."""
        if isinstance(fact, facts.Agreed):
            self.setup = fact.setup
        elif isinstance(fact, facts.Ended):
            self.ended = True
        elif isinstance(fact, facts.Dealt):
            self._begin(Round(index, fact.turn, fact.scene or fact.shift, fact.practice))
        else:
            self._round(index).apply(fact)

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
            if waiting := tuple(seat for seat in turn.seats if (turn.number, seat) not in played):
                return replace(turn, seats=waiting)
        return None

    def totals(self) -> dict[int, int]:
        rounds = self.scored_rounds
        return {seat: sum(round_.points.get(seat, 0) for round_ in rounds) for seat in self.setup.scorers}

    def maximum(self, seat: int) -> int:
        return self.setup.points_a_round * sum(seat in round_.points for round_ in self.scored_rounds)

    def leaders(self) -> list[int]:
        totals = self.totals()
        return [seat for seat, total in totals.items() if total == max(totals.values())]

    def coop_target(self) -> int | None:
        """Only Room for Recall publishes one."""
        if self.setup.coop and self.setup.game is GameName.RECALL:
            return COOP_TARGET_PER_ROUND * self.setup.rounds
        return None

    def labels(self) -> list[str]:
        """What sets these scores apart from those of the published game."""
        setup = self.setup
        dictating = len(setup.seats_by(Way.VOICE))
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
        }
        return [label for label, applies in marks.items() if applies]

    def _begin(self, new: Round) -> None:
        if unfinished := self.open_round:
            # Only a damaged journal leaves a round open. It counts if it has scores.
            unfinished.closed, unfinished.void = True, not unfinished.points
        self.rounds.append(new)

    def _round(self, index: int) -> Round:
        for round_ in reversed(self.rounds):
            if round_.index == index:
                return round_
        # The deal was lost from the journal; its scores need not be.
        self._begin(Round(index, self.next_turn() or Turn(self.setup.rounds, self.setup.scorers)))
        return self.rounds[-1]
