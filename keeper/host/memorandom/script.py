"""Hosting MemoRandom: the deal, turns until someone calls, the claims, the flip and the points."""

from keeper.games.facts import Locked, Read, Revealed
from keeper.games.game import Round
from keeper.games.memorandom import FEWEST_PLAYERS, TIERS
from keeper.games.memorandom_house import WINNING_POINTS, House
from keeper.games.memorandom_play import Move, can_be_replayed, deal
from keeper.games.setup import TITLES, GameName, Seat, Setup, Turn
from keeper.host.conversation.routines import Handler
from keeper.host.memorandom import briefing, house_rules
from keeper.host.memorandom.board import PASS, Board
from keeper.host.memorandom.claims import take_claims
from keeper.host.memorandom.phone_turns import MOVES_ON_PHONES, PhoneTurns
from keeper.host.memorandom.showdown import Showdown
from keeper.host.memorandom.table_turns import TableTurns
from keeper.host.rounds.rule_book import Terms
from keeper.host.rounds.script import RoundVoid, Script
from keeper.host.rounds.session import Session
from keeper.host.setup.choices import SetupChoices
from keeper.host.views import View
from keeper.language.intents.intent import Intent, RuleQuestion
from keeper.problem import Problem
from keeper.prose import counted

_THEN_SAY_SO = "Say done when you have."


class MemoRandomScript(Script):
    name, title, in_brief = GameName.MEMORANDOM, TITLES[GameName.MEMORANDOM], "a card game"
    how_to_query = "To query a claim, say keeper, check."
    wishes, is_learnt_by_playing = house_rules.WISHES, True
    fewest_players, most_players = FEWEST_PLAYERS, TIERS[1].most_players()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._showdown: Showdown | None = None

    @classmethod
    def set_up(cls, choices: SetupChoices, seats: tuple[Seat, ...]) -> Setup:
        return house_rules.set_up(choices, seats)

    @classmethod
    def options(cls, setup: Setup) -> list[Intent]:
        return house_rules.options(setup)

    @classmethod
    def summary(cls, setup: Setup) -> list[str]:
        return briefing.summary(setup)

    @classmethod
    def rules(cls, setup: Setup) -> tuple[str, ...]:
        return briefing.rules(House.of(setup.house))

    @classmethod
    def terms(cls, setup: Setup) -> Terms:
        return {**super().terms(setup), **briefing.terms(setup)}

    @classmethod
    def check_table(cls, setup: Setup) -> None:
        house = House.of(setup.house)
        house.check_table(max(len(setup.staying), FEWEST_PLAYERS))
        if house.keeper_deals and not all(setup.seats[seat].guest for seat in setup.staying):
            raise Problem("The cards are on your phones, so a newcomer has to join by phone.")

    def can_go_on(self, round_: Round) -> bool:
        """Nobody can be held to a call without its caller."""
        board = Board(self.session, round_, "")
        return len(board.seats) >= FEWEST_PLAYERS and board.play.caller in (None, *board.seats)

    def play(self, round_: Round) -> None:
        board = Board(self.session, round_, self.heading(round_))
        self._pick_up(board)
        if board.play.caller is None:
            self._lay_out(board)
            if self.is_a_lesson(round_):
                self._teach(board)
        while not board.locked:
            with self.talk.buttons.on_cards(MOVES_ON_PHONES), self.talk.moment(turn=self._tell_turn):
                (PhoneTurns if board.play.grid else TableTurns)(board).until_the_call()
            self._showdown = None
            self.coach(round_, "claims")
            if take_claims(board):
                for seat in board.play.claim_order():
                    board.record(Locked(seat, round_.drafts[seat]))
        if not round_.revealed:
            board.record(Revealed())
        self._showdown = Showdown(board)
        self._showdown.judge_each_claim()

    def commands(self) -> dict[str, Handler]:
        def query(name: str) -> Handler:
            def handle(_: object) -> None:
                if self._showdown and not self._showdown.board.round.void:
                    self._showdown.query(name)
                else:
                    self.talk.say("Claims are checked once the grid is turned over.")

            return handle

        stands = "Claims are read back and locked before the flip, so they stand."
        return {
            **{name: query(name) for name in ("check", "why")},
            "misheard": lambda _: self.talk.say(stands, "If everyone agrees, say keeper, change a score."),
        }

    def marks(self, round_: Round) -> View:
        if self._showdown and self._showdown.board.round is round_:
            return self._showdown.marks()
        return Showdown(Board(self.session, round_, self.heading(round_))).marks()

    def next_turn(self) -> Turn | None:
        won = House.of(self.setup.house).five_points and max(self.game.totals().values()) >= WINNING_POINTS
        return None if won else super().next_turn()

    def scores_called_out(self, round_: Round) -> list[int]:
        return [seat for seat in round_.points if round_.sheets.get(seat, (PASS,)) != (PASS,)]

    def score_range(self, round_: Round) -> tuple[int, int]:
        return -1, 1

    def heading(self, round_: Round) -> str:
        open_ended = self.game.has_a_finish_line and not round_.practice
        return f"Round {round_.turn.number}" if open_ended else super().heading(round_)

    def about_a_rule(self, question: RuleQuestion) -> str:
        """keeper knows who has Swaps left only if it is told of the moves."""
        round_, seat = self.game.open_round, question.player
        if not round_ or seat is None or question.topics[:1] not in (("swaps",), ("swap",)):
            return ""
        board = Board(self.session, round_, "")
        if not (board.house.tracking or board.play.grid):
            return f"You each get {board.house.limit} Swaps a round, and I'm not counting them."
        return f"{board.name(seat)} has {counted(board.play.swaps_left(seat), 'Swap')} left."

    def _tell_turn(self, _: Intent) -> None:
        assert self.game.open_round
        self.talk.say(briefing.whose_turn(Board(self.session, self.game.open_round, "")))

    def _pick_up(self, board: Board) -> None:
        """A resumed round goes on unless its record is damaged, or its cards were on phones now gone."""
        if not can_be_replayed(board.house, len(self.setup.seats), board.round.moves, board.left_out):
            raise RoundVoid("The saved moves of this round are damaged.")
        if board.house.keeper_deals and not house_rules.everyone_has_a_phone(self.setup.seats):
            board.agree(keeper_deals=False)
        if board.play.grid and not board.house.keeper_deals and not board.locked:
            raise RoundVoid("The hands were on your phones, so we'll go on with real cards.")

    def _lay_out(self, board: Board) -> None:
        house, resumed = board.house, board.resumed
        if house.keeper_deals and not board.play.grid:
            board.record(deal(house, len(board.round.turn.seats), board.dealer, self.session.chance()))
        if not resumed:
            board.record(Read())
        opening = briefing.going_on(board) if resumed else briefing.laying_out(board)
        self.talk.say(*opening, view=briefing.layout(board))
        if not self.is_a_lesson(board.round):
            self.talk.explain(*briefing.new_rulings(board, was_taught=self.game.rounds[0].practice))

    def _teach(self, board: Board) -> None:
        """With real cards, each move is tried once by the next player. On phones the buttons teach them."""
        book, seat = self.rule_book(self.setup), board.dealer
        self.coach(board.round, "aim")
        for move in () if board.play.grid else ("sneak", "shuffle", "swap"):
            seat = board.play.after(seat)
            parts = f"{board.name(seat)}:", *book.lesson(move), self.talk.instruction(_THEN_SAY_SO)
            prompt = " ".join(filter(None, parts))
            with self.talk.moment(help=prompt):
                self.talk.say(prompt)
                self.talk.until("finished", "next", "ready", "continue", "skip", move, nudge=prompt)
        if not board.play.grid:
            board.move(Move.TURN, board.play.after(seat))
        self.coach(board.round, "phones" if board.play.grid else "call")
