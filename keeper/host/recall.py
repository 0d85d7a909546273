"""Hosting Room for Recall: observe, cover, recall, lock, reveal."""

from collections.abc import Sequence

from keeper.games.facts import Dealt, Read
from keeper.games.game import Round
from keeper.games.recall import COOP_TARGET_PER_ROUND, LINES, Scene
from keeper.games.setup import GameName, Privacy, Setup, Turn, Way
from keeper.host import readings
from keeper.host.answers import Answering
from keeper.host.card_script import CardScript
from keeper.host.dealer import deal_scene
from keeper.host.disputes import WordingDisputes
from keeper.host.human_reader import wait_for_reading
from keeper.host.open_scene import read_scene
from keeper.host.session import Session
from keeper.host.sheets import SceneSheets, scene_of
from keeper.host.talk import Handler
from keeper.host.views import Notice


class RecallScript(CardScript):
    name = GameName.RECALL
    how_to_query = "To query an answer, say keeper, check, and the words. Or keeper, change a score."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.sheets = SceneSheets(session)

    @classmethod
    def rules(cls, setup: Setup) -> tuple[str, ...]:
        aim = (
            f"You share one sheet, and aim for {COOP_TARGET_PER_ROUND} a round."
            if setup.coop
            else "Most points wins."
        )
        return (
            "You'll hear a scene of six lines.",
            "Each has an object, a detail and a place, like a purple kite on the roof.",
            "Just listen. Once it's covered, give back as many as you can, in any order.",
            "All three parts right is one point. Other words for the same thing are fine.",
            "" if setup.solo and not setup.coop else aim,
            "Whenever you need me, start with my name: keeper, help.",
        )

    def cards(self) -> Sequence[Scene]:
        return self.session.kit.deck.scenes

    def commands(self) -> dict[str, Handler]:
        return {**WordingDisputes(self.session, self.sheets).commands(), "new-cards": self.new_cards}

    def deal(self, turn: Turn) -> Dealt:
        return Dealt(turn, scene=None if self.setup.human_reader else deal_scene(self.session))

    def read_and_answer(self, round_: Round, answering: Answering) -> None:
        if not round_.read:
            self._observe(round_)
            self.session.record(Read(), round_)
        where = f"{self.heading(round_)}. The card is covered."
        with answering.covered(where, "Recall what you can. When everyone is done, say keeper, finished."):
            self.talk.say("Covered.", view=Notice("Covered", ("What do you remember?",)))
            if not round_.pens_down:
                self._recall(round_, answering)
                answering.pens_down()
            answering.take_dictation()

    def _observe(self, round_: Round) -> None:
        if self.setup.human_reader:
            times = readings.times(self.setup.access.readings)
            instruction = f"Take a card and read it slowly, {times}. Then cover it, and say keeper, covered."
            wait_for_reading(self.session, round_, self.heading(round_), instruction)
            return
        writers = self.setup.seats_by(Way.PAPER)
        listen = "Notes are allowed." if self.setup.access.notes else "Pens down." if writers else "Listen."
        self.talk.table.prepare(
            readings.scene_lines(scene_of(round_), self.setup.access, self.heading(round_))
        )
        self.announce(round_, listen)
        read_scene(self, scene_of(round_), self.heading(round_))

    def _recall(self, round_: Round, answering: Answering) -> None:
        if self.setup.coop and len(self.setup.players(round_.turn.number)) > 1 and not round_.drafts:
            self._confer(round_, answering.scribe)
        answering.hand_out_sheets()
        if answering.by(Way.PAPER):
            ending = "" if self.setup.solo else " When everyone is done, say keeper, finished."
            self.talk.say(f"Write up to {LINES} answers.{ending or ' Then say keeper, finished.'}")
            if self.setup.privacy is Privacy.EARLY_HEADSET:
                answering.take_dictation()
                self.talk.say("Writers, when you are done, say keeper, finished.")
        elif answering.by(Way.PHONE):
            self.talk.say("Answer on your phone." if self.setup.coop else "Answer on your phones.")
        answering.wait_for_writers()

    def _confer(self, round_: Round, scribe: int) -> None:
        """One memory each comes before open talk, so that quieter players get a turn."""
        talk, moving_on = self.talk, "Say keeper, next, to move on."
        help_ = "Say keeper, next, to move on, or keeper, take answers, to go straight to the sheet."
        for position, seat in enumerate(self.setup.players(round_.turn.number)):
            name = self.session.name(seat)
            with talk.moment(f"We are sharing one memory each, and it is the turn of {name}.", help_):
                first = f"One memory each, and after each say keeper, next. {name}, what do you remember?"
                talk.say(f"{name}?" if position else first)
                turn_over = ("next", "skip", "no-memory", "finished", "continue", "ready", "take-answers")
                reply = talk.until(*turn_over, nudge=f"Take your time. {moving_on}")
            if reply and reply.says("take-answers"):
                return
        ready = "Say keeper, take answers, when you're ready."
        with talk.moment("The card is covered, and you are talking it over.", ready):
            talk.say(f"Talk it over. {self.session.name(scribe)} will answer for you. {ready}")
            talk.until("take-answers", "ready", "finished")
