"""Hosting Room for Recall: observe, cover, recall, lock, reveal."""

from collections.abc import Sequence
from dataclasses import replace

from keeper.games.dealing import draw_from_discards
from keeper.games.facts import Dealt, Read, Revealed
from keeper.games.game import Round
from keeper.games.recall import FEWEST_LINES, LINES, Scene, coop_target_for
from keeper.games.setup import TEAM, TITLES, Access, GameName, Privacy, Setup, Turn, Way
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.routines import Cancelled, Handler, at_once
from keeper.host.recall.dictation import numbered_lines
from keeper.host.recall.scribe import Memories, is_for_a_group
from keeper.host.recall.second_look import ask_about_strange_words, take_a_second_look
from keeper.host.recall.sheet import SceneSheets, WordingDisputes, scene_of
from keeper.host.rounds.rule_book import Terms
from keeper.host.rounds.session import Session
from keeper.host.sheets.answering import Answering
from keeper.host.sheets.marking import Marking
from keeper.host.sheets.script import CardScript, read_over, spelt, times
from keeper.host.sheets.setup import WISHES, seconds_to_answer
from keeper.host.table import Line
from keeper.host.views import Notice, OpenScene
from keeper.language.expect import Kind
from keeper.language.intents import question as questions
from keeper.language.intents.intent import LAST, Intent
from keeper.language.intents.naming import lines_named, part_named
from keeper.language.intents.question import Choice, Question
from keeper.language.numbers import number_word
from keeper.storage.vocabulary import fresh_scenes

_LINE_GAP = 1.5
_QUESTION_SECONDS = 5
_GENTLE_QUESTION_SECONDS = 10
_COVERED_HELP = "When everyone is done, say keeper, finished."
_OPEN_HELP = "Just listen. You can say keeper, repeat line four, or keeper, spell it."
_ANY_LINE = questions.yes_no("line", "repeat", "spell", "continue", topic="any-line")
_WHICH_LINE = questions.number("line", "no", "continue", "wording")


class RecallScript(CardScript):
    name, title, in_brief = GameName.RECALL, TITLES[GameName.RECALL], "remembering a scene"
    timed = False
    sheets: SceneSheets
    wishes = (*WISHES, "set-lines", "early-headset", "exact-words", "own-words", "theme")
    how_to_query = "To query an answer, say keeper, check."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.sheets = SceneSheets(session)

    @classmethod
    def rules(cls, setup: Setup) -> tuple[str, ...]:
        words = "the exact" if setup.access.exact else "your own"
        aim = (
            f"You share one sheet, and aim for {coop_target_for(setup.points_a_round)} a round."
            if setup.coop
            else "Most points wins."
        )
        return (
            f"You'll hear {number_word(setup.points_a_round)} lines, like: a purple kite on the roof.",
            f"Once they're covered, give back all that you can, in any order and {words} words.",
            "The thing, its detail and its place make one point.",
            "" if setup.solo and not setup.coop else aim,
            "If you need me, start with my name: keeper.",
        )

    @classmethod
    def terms(cls, setup: Setup) -> Terms:
        lines = setup.points_a_round
        return {**super().terms(setup), "lines": number_word(lines), "goal": coop_target_for(lines)}

    @classmethod
    def seconds_a_round(cls, setup: Setup) -> float:
        lines, cards = setup.points_a_round, len(replace(setup, rounds=1).turns())
        reading = 15 + lines * (setup.access.readings * 4.4 + 2) / setup.access.rate
        return cards * reading + seconds_to_answer(setup, 12 * lines, 8 * lines)

    def cards(self) -> Sequence[Scene]:
        return self.session.kit.deck.scenes

    def commands(self) -> dict[str, Handler]:
        return super().commands() | WordingDisputes(self.session, self.sheets).commands()

    def deal(self, turn: Turn) -> Dealt:
        if self.setup.human_reader:
            return Dealt(turn)
        chance, lines, scene = self.session.chance(), self.setup.lines, None
        cards = [card for card in self.cards() if len(card.lines) >= (lines or 0)]
        if cards and ({*self.setup.cards} - {*self.dealt()} or not self.setup.generated):
            scene = self.draw(cards, chance, "Too few fresh scenes are left")
            if not (scene or self.shuns_repeats) and (
                scene := draw_from_discards(cards, self.dealt(), chance)
            ):
                self.talk.say("The deck has run out, so this one is from the used pile.")
                self.put_aside(scene)
        scene = scene or fresh_scenes(1, chance, self.dealt(), lines or LINES, self.setup.theme)[0]
        return Dealt(turn, replace(scene, lines=scene.lines[:lines]))

    def deal_a_lesson(self, turn: Turn) -> Dealt:
        return Dealt(turn, fresh_scenes(1, self.session.chance(), lines=FEWEST_LINES)[0], practice=True)

    def play(self, round_: Round) -> None:
        answering = Answering(self.session, self.sheets, round_)
        if not round_.revealed:
            if not round_.read:
                self._observe(round_)
                self.session.record(Read(), round_)
            with answering.covered(f"{self.heading(round_)}. The card is covered.", _COVERED_HELP):
                self.talk.say("Covered.", view=Notice("Covered", ("What do you remember?",)))
                if not round_.pens_down:
                    self._recall(round_, answering)
                    answering.pens_down()
                answering.take_dictation()
            self.session.record(Revealed(scene=self._readers_card(round_)), round_)
        take_a_second_look(self.session, self.sheets, round_)
        ask_about_strange_words(self.session, self.sheets, round_)
        Marking(self.session, self.sheets, round_).score()

    def _observe(self, round_: Round) -> None:
        access, heading, lines = self.setup.access, self.heading(round_), self.game.most(round_)
        if round_.turn.reader is not None:
            often, it = (
                times(access.readings),
                f"its first {number_word(lines)} lines" if lines < LINES else "it",
            )
            full = f"Take a card and read {it} slowly, {often}. Then cover it, and say keeper, covered."
            self.wait_for_the_reader(round_, full, f"Read {it} {often}, then say keeper, covered.")
            return
        scene = _OpenScene(self, scene_of(round_), heading)
        cue = "Pens down." if self.setup.seats_by(Way.PAPER) else "Listen."
        self.announce(round_, self.talk.instruction("Notes are allowed.", "Listen.") if access.notes else cue)
        with self.talk.moment(
            f"{heading}. The card is open.", _OPEN_HELP, repeat=scene.repeat, spell=scene.spell
        ):
            scene.read()
            scene.take_questions()

    def _recall(self, round_: Round, answering: Answering) -> None:
        self.coach(round_, "answer")
        if is_for_a_group(self.setup, round_):
            self._confer(round_, answering)
        answering.hand_out_sheets()
        if answering.by(Way.PAPER):
            write = f"Write up to {self.game.most(round_)}, then say keeper, finished."
            self.talk.say(self.talk.instruction(write, "Write."))
            if self.setup.privacy is Privacy.EARLY_HEADSET:
                answering.take_dictation()
                self.talk.say("Writers, when you are done, say keeper, finished.")
        elif answering.by(Way.PHONE):
            self.talk.say("Answer on your phone." if self.setup.coop else "Answer on your phones.")
        answering.wait_for_writers()

    def _confer(self, round_: Round, answering: Answering) -> None:
        """keeper is the scribe, unless the group has chosen paper, or has a phone and gave it nothing."""
        is_gentle = self.setup.access.is_gentle
        may_talk_on = not is_gentle or Memories(self.session, round_).collect(answering.players)
        if answering.by(Way.VOICE):
            return
        offered = numbered_lines(round_.drafts.get(TEAM, ()))
        self.talk.say(*["So far I have:", *offered] * bool(offered))
        ready = "Say keeper, take answers, when you're ready."
        if may_talk_on:
            with self.talk.moment("The card is covered, and you are talking it over.", ready):
                will = self.talk.instruction(f"will answer for you. {ready}", "will answer.")
                self.talk.say(f"Talk it over. {self.session.name(answering.players[0])} {will}")
                self.talk.until("take-answers", "ready", "finished", nudge=ready)

    def _readers_card(self, round_: Round) -> Scene | None:
        if round_.turn.reader is None:
            return None
        ways, asking = "number or first line", Question(Kind.ENTRY)
        scene = self.ask_which_card(round_, self.cards(), ways, asking, lambda scene: str(scene.lines[0]))
        return scene and replace(scene, lines=scene.lines[: (round_.setup or self.setup).lines])


class _OpenScene:
    def __init__(self, script: CardScript, scene: Scene, title: str) -> None:
        self._script, self._talk, self._scene, self._title = script, script.talk, scene, title
        self._lines = scene_lines(scene, script.setup.access, title)
        self._talk.table.prepare(self._lines)
        self._latest: int | None = None  # the line just heard, while that is what "repeat" would mean

    def read(self) -> None:
        lines = scene_readings(self._scene, self._script.setup.access, self._title)
        self._talk.table.prepare(lines)
        for line in lines:
            self._script.read_aloud(line)
            self._latest = self._lines.index(line) if line in self._lines else self._latest
        self._latest = None

    def take_questions(self) -> None:
        slow = self._script.setup.access.rate < 1
        cue = Line("", after=_GENTLE_QUESTION_SECONDS if slow else _QUESTION_SECONDS)
        self._talk.say("Any line again?")
        self._talk.prepare("Covered.")
        question = _ANY_LINE.offering(*self._line_buttons("repeat"))
        while reply := self._script.read_aloud(cue, self._answers_the_offer, question):
            assert reply.intent
            if reply.says("continue", "no"):
                return
            with self._talk.aside():
                if reply.says("spell"):
                    self.spell(reply.intent)
                else:
                    self._say_line(self._which_line(reply.intent, None))
            self._talk.say("Any other?")

    def _line_buttons(self, intent: str) -> list[Choice]:
        return [Choice(f"Line {n}", Intent(intent, (n,))) for n in range(1, len(self._lines) + 1)]

    def _answers_the_offer(self, reply: Reply) -> bool:
        if line := reply.says("line"):
            return self._line_in(line) is not None
        return reply.says(*_ANY_LINE.intents) is not None and not reply.says("wait")

    def repeat(self, command: Intent) -> None:
        self._say_line(self._which_line(command, self._latest))

    def spell(self, command: Intent) -> None:
        if part := part_named(command.words, self._scene):
            words: tuple[str, ...] = (part,)
        else:
            line = self._scene.lines[self._which_line(command, self._latest)]
            words = tuple(filter(None, (line.detail, line.object, line.place)))
        self._talk.speak(*(Line(spelt(word), reading=True) for word in words))

    def _line_in(self, intent: Intent) -> int | None:
        """The line that is named by one of its things, or by its number."""
        count = len(self._lines)
        by_number = [
            count - 1 if n == LAST else n - 1 for n in intent.numbers if n == LAST or 1 <= n <= count
        ]
        return next(iter([*lines_named(intent.words, self._scene), *by_number]), None)

    def _which_line(self, intent: Intent, otherwise: int | None) -> int:
        def read(reply: Reply) -> int | None:
            if reply.says("no", "continue") or reply.number(0, 0) == 0:
                raise Cancelled
            return self._line_in(reply.intent) if reply.intent else None

        index = None if intent.number == LAST and otherwise is not None else self._line_in(intent)
        index = otherwise if index is None else index
        hint = f"Say a number from 1 to {len(self._lines)}, or none."
        question = _WHICH_LINE.offering(*self._line_buttons("number"), Choice("None", Intent("no")))
        return self._talk.ask("Which line?", question, read, hint) if index is None else index

    def _say_line(self, index: int) -> None:
        self._latest = index
        line = at_once(self._lines[index])
        self._talk.speak(replace(line, text=f"Line {index + 1}."), line)


def scene_lines(scene: Scene, access: Access, title: str) -> list[Line]:
    texts = tuple(map(str, scene.lines))
    return [
        Line(text, OpenScene(title, texts, index), reading=True, after=_LINE_GAP / access.rate)
        for index, text in enumerate(texts)
    ]


def scene_readings(scene: Scene, access: Access, title: str) -> list[Line]:
    return read_over(scene_lines(scene, access, title), access.readings)
