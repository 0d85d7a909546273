"""For the same input, all that is said, shown and listened for between covering and lock is the same."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.games.setup import GameName, Privacy
from keeper.host.setup.choices import SetupChoices
from keeper.host.views import SceneReveal, ShelvesReveal
from keeper.storage.decks import builtin_deck
from tests.support.table import FakePhones, ScriptedTable, host, mumbled

COMMANDS = [
    f"keeper, {command}"
    for command in (
        "repeat", "repeat line two", "help", "where are we", "score", "undo", "why", "spell it",
        "you misheard",
        "check striped scarf on the stairs", "accept", "finished", "next", "take answers", "rules", "skip",
        "what's this card called", "the third one again", "does spelling matter",
        "in round one check a red hat",
    )
]  # fmt: skip
ANSWERS = {
    "recall": [
        "stripy scarf on the steps", "a wooden spoon", "on the windowsill", "velvit ribon on the stool",
        "no, I mean on the bench", "mug or cup under the table", "a knitted bear on the plate",
    ],
    "shift": ["cup leaf bell key star", "bell leaf cup", "key", "star on five", "skip", "change two to cup"],
}  # fmt: skip
TABLES = [
    {"names": ("Ana",)},
    {"names": ("Ana", "Ben"), "coop": True},
    {"names": ("Ana", "Ben", "Cal"), "dictating": (0, 2), "privacy": Privacy.OPEN},
]


def while_covered(game, card, replies, seating, phones=None):
    table = ScriptedTable(replies, phones)
    host(
        table,
        SetupChoices(1, GameName(game), cards=(card.code,), **{"coop": False, **seating}),
        hear_all=False,
    )
    cover = next(
        i
        for i, (kind, text) in enumerate(table.events)
        if kind == "say" and text.startswith(("Covered", "Write"))
    )
    reveals = [i for i, (_, view) in enumerate(table.events) if isinstance(view, SceneReveal | ShelvesReveal)]
    return table.events[cover - 1 : reveals[0] if reveals else None]


def cards_of(game):
    return builtin_deck().scenes if game == "recall" else builtin_deck().shifts


@pytest.mark.parametrize("game", ["recall", "shift"])
def test_unlike_cards_give_the_same_conversation(game):
    replies = [*ANSWERS[game], *COMMANDS, mumbled("striped"), mumbled("striped"), "keeper, finished", "yes"]
    first, *others = [while_covered(game, card, replies, TABLES[0]) for card in cards_of(game)[::4]]
    assert len(first) > 50
    assert all(other == first for other in others)


@pytest.mark.parametrize("game", ["recall", "shift"])
@settings(max_examples=20)
@given(data=st.data())
def test_whatever_is_said_two_cards_give_the_same_conversation(game, data):
    said = st.sampled_from([*ANSWERS[game] * 2, *COMMANDS, "yes", "no", "change one", "two", mumbled()])
    replies, seating = data.draw(st.lists(said, min_size=5, max_size=25)), data.draw(st.sampled_from(TABLES))
    one, other = data.draw(st.permutations(cards_of(game)[:8]))[:2]
    assert while_covered(game, one, replies, seating) == while_covered(game, other, replies, seating)


def test_a_phone_is_handed_the_same_whichever_card_was_dealt():
    handed = []
    for card in cards_of("recall")[:3]:
        phones = FakePhones("Ana")
        while_covered(
            "recall", card, ["no", phones.writes("Ana", "striped scarf on the stairs")], TABLES[0], phones
        )
        handed.append([view for view in phones.handed["id-Ana"] if not hasattr(view, "points")])
    assert handed[0] == handed[1] == handed[2] and len(handed[0]) >= 2
