"""One of each view, for tests of the screens."""

from keeper.host import views

LINES = (
    "A velvet glove on the piano.",
    "An orange kite behind the shed.",
    "A rusty anchor under the jetty.",
    "A woollen hat inside the barrow.",
    "A silver thimble beside the lamp.",
    "A muddy sandal over the gate.",
)
OBJECTS = ("bell", "key", "leaf", "cup", "star")
NAMES = ("Ana", "Ben", "Siobhán", "Dev", "Edith", "Farid", "Grace", "Hugo", "Ines", "Jo", "Kit", "Lena")

ANSWERS = (
    views.MarkedAnswer("velvet glove on the piano", "right"),
    views.MarkedAnswer("orange kite, shed", "borderline", "It does not say behind."),
    views.MarkedAnswer("rusty chain under the jetty", "wrong", "The object was an anchor."),
)
ROW = tuple(views.MarkedAnswer(name, "right" if name != "key" else "wrong") for name in OBJECTS)

SCENE = views.OpenScene("Round 1", LINES, current=1)
SHELVES = views.OpenShelves("Round 2", OBJECTS)
COVERED = views.Notice("Covered", ("Write what you remember.",))
REVEAL = views.SceneReveal("Round 1", LINES, tuple(views.MarkedSheet(name, 2, ANSWERS) for name in NAMES))
SHELVES_REVEAL = views.ShelvesReveal(
    "Round 2",
    OBJECTS,
    ((1, 2), (2, 5)),
    ("key", "star", "leaf", "cup", "bell"),
    tuple(views.MarkedSheet(name, 4, ROW) for name in NAMES),
)
FINAL = views.Scores(
    "Final scores",
    tuple(views.Standing(name, 30 - place, leading=not place) for place, name in enumerate(NAMES)),
    "Ana wins.",
    final=True,
)
EVERY_VIEW = (
    SCENE,
    SHELVES,
    views.Update(2, 1, 4),
    COVERED,
    views.Dictation("Ana", LINES[:2]),
    views.Dictation("Ana", ("bell", "", "cup", "", "key"), shelves=True),
    REVEAL,
    SHELVES_REVEAL,
    views.GridReveal(
        "Round 3",
        (("blue circle 1", "wild"), ("", "yellow triangle 3")),
        tuple(views.MarkedSheet(name, 0, ANSWERS[2:]) for name in NAMES),
        touched=(3, 4),
        hands=tuple(views.Hand(name, ("red square 3", "wild")) for name in NAMES),
    ),
    FINAL,
    views.Invitation("https://127.0.0.1:8766/#CDF347", "https://127.0.0.1:8766", "CDF347", NAMES),
)
