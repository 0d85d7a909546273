import pytest

from keeper.language.intents.phone_sheet import entries_after
from tests.support.meaning import interpreter
from tests.support.table import kit_for

HAT, KITE = "red hat on the bed", "blue kite on the roof"


@pytest.mark.parametrize(
    ("said", "boxes"),
    [
        ("change two", (HAT, KITE, "")),
        ("remove the last one", (HAT, "", "")),
        (f"keeper, number one should be {KITE}", (KITE, KITE, "")),
        ("remove nine", (HAT, KITE, "")),
    ],
)
def test_a_private_sheet_is_mended_in_the_same_words_as_a_dictated_one(said, boxes):
    assert entries_after((HAT, KITE, ""), said, kit_for("").judge, interpreter()) == boxes
