"""What keeper is asking, and what a reply to it can mean."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from keeper.language.dictation.turn import Scribe, Turn
from keeper.language.expect import Expect, Kind
from keeper.language.intents.intent import HOLD_OFF, Intent, Scores, type_of
from keeper.language.phrasings.phrasebook import label_of

OFFERS = ("sound-check", "offer-rules", "play-again", "still-busy")  # topics with examples of their own
CHECKS = ("", "sheet", "final")  # topics at which a yes says that all is right


@dataclass(frozen=True)
class Question:
    """Declared once by the host. It gives the words' meaning, what the ears lean towards, and the buttons."""

    kind: Kind
    intents: tuple[str, ...] = ()  # the answers that make sense; a command may always come instead
    extras: tuple[str, ...] = ()  # what its "wishes" may be
    topic: str = ""  # names its own words for yes and no, in sides.toml, and any examples of its own
    titles: tuple[str, ...] = ()  # names that no phrasing has, such as saved set-ups: the intent "title"
    players: tuple[str, ...] = ()
    asked: int = 0  # the seat that "I" and "she" mean
    most: int = 0  # the highest score
    turn: Turn = field(default_factory=Turn)  # what has been dictated so far
    scribe: Scribe | None = field(default=None, compare=False)
    just_asked: bool = False  # while the table talks, the first remark after keeper's needs no "keeper"
    is_at_rest: bool = False  # nothing is under way, so a harmless question needs no "keeper"
    choices: tuple["Choice", ...] = field(default=(), compare=False)

    def offering(self, *choices: "Choice | str") -> "Question":
        """With these buttons instead. A string is an intent, under its usual label."""
        named = (
            Choice(label_of(each), type_of(each)(each)) if isinstance(each, str) else each for each in choices
        )
        return replace(self, choices=tuple(named))

    @property
    def is_for_remembering(self) -> bool:
        return self.scribe is not None and not self.turn.is_read_back

    @property
    def takes_words(self) -> bool:
        return not {"entry", "wording", "row", "cards", "wishes", "newcomers"}.isdisjoint(self.intents)

    def admits(self, intent: Intent) -> bool:
        """Whether it answers this question, and is not a command that came instead."""
        return intent.name in (*self.intents, *self.extras, "title")

    @property
    def expect(self) -> Expect:
        kind, edits = Kind.WISHES if "wishes" in self.intents else self.kind, "edit" in self.intents
        return Expect(kind, self.titles, edits, (*self.intents, *self.extras), self.players)


@dataclass(frozen=True)
class Choice:
    """A button. With no intent, it means what its words would mean if they were typed."""

    label: str
    intent: Intent | None = None
    words: str = ""  # if they are not the label
    each: bool = False  # every guest gives it for themselves, so the question stays open
    several: bool = False  # it is ticked, and sent along with other players
    is_chosen: bool | None = None  # for an option: whether it is in force
    table_only: bool = False  # no phone is offered it


def numbers(least: int, most: int, intent: str = "number") -> list[Choice]:
    return [Choice(str(each), Intent(intent, (each,))) for each in range(least, most + 1)]


def worded(wordings: Iterable[str]) -> list[Choice]:
    return [Choice(each[:1].upper() + each[1:]) for each in wordings]


def yes_no(*others: str, topic: str = "") -> Question:
    return Question(Kind.YES_NO, (*others, "yes", "no", "wait"), topic=topic).offering("yes", "no")


def choice(*intents: str) -> Question:
    return Question(Kind.CHOICE, (*intents, "wait")).offering(*intents)


def number(*others: str) -> Question:
    return Question(Kind.NUMBER, (*others, "number", "wait"))


def commands(*intents: str) -> Question:
    """The table is talking among itself, and only these are of interest."""
    return Question(Kind.COMMAND, intents)


def head_count() -> Question:
    return Question(Kind.NUMBER, ("head-count", "wait"), topic="count")


def scores(asked: int, most: int, *others: str) -> Question:
    question = Question(
        Kind.NUMBER, (*others, "scores", "later", "wait"), topic="scores", asked=asked, most=most
    )
    points = (Choice(str(each), Scores("scores", scores=((asked, each),))) for each in range(most + 1))
    ways_out = {"take-answers": "Mark it for us", "undo": "Back to the last score"}
    others_offered = (Choice(label, Intent(name)) for name, label in ways_out.items() if name in others)
    return question.offering(*points, "later", *others_offered)


def sheet(turn: Turn, scribe: Scribe, kind: Kind = Kind.ENTRY) -> Question:
    answers = ("yes", "no") if turn.is_read_back else ()
    moving_on = ("finished", "next", "ready", "skip", "take-answers")
    intents = (*answers, "entry", "edit", "read-sheet", "repeat", *moving_on, "wait", HOLD_OFF)
    question = Question(kind, intents, topic="sheet", turn=turn, scribe=scribe)
    return question.offering(*answers or ("finished", *["read-sheet"] * bool(turn.pieces)))
