import pytest

from keeper.games.setup import Privacy
from keeper.storage.journal import journal_paths, read_journal
from tests.support.recall import CROWN, DONE, SCARF, sheet, solo
from tests.support.table import resume, totals, unclear

CLOWN = "paper clown on the bench"
NEARLY_RIGHT = unclear(CLOWN, 0.9, "paper gown on the bench", 0.05, CROWN, 0.03)


@pytest.mark.parametrize(("answer", "points", "entry"), [("yes", 1, CROWN), ("no", 0, CLOWN)])
def test_the_table_decides_what_was_said(answer, points, entry):
    table = solo(NEARLY_RIGHT, *DONE, answer)
    assert "I heard clown. Did you say crown?" in table.said
    assert (totals(table), sheet(table)) == ({"Ana": points}, [entry])


def test_nothing_is_asked_or_awarded_until_every_sheet_is_locked():
    seating = {"players": "Ana,Ben", "dictating": (0, 1), "privacy": Privacy.OPEN}
    assert "crown?" not in solo(NEARLY_RIGHT, *DONE, SCARF, **seating).said
    table = solo(NEARLY_RIGHT, *DONE, SCARF, *DONE, **seating)
    assert table.lines[-1] == "I heard clown. Did Ana say crown?"
    assert not table.game.rounds[0].points


@pytest.mark.parametrize(
    "entries",
    [
        [unclear(CROWN, 0.9, CLOWN, 0.1)],
        [unclear(CLOWN, 0.9, "paper gown on the bench", 0.1)],
        [unclear(CLOWN, 0.9999, CROWN, 0.0001)],
        [CROWN, "red kite on the roof", NEARLY_RIGHT],
    ],
    ids=["it scores already", "no wording scores", "the sound does not fit", "the line is taken"],
)
def test_nothing_is_asked_if_it_would_gain_nothing(entries):
    assert "Did you say" not in solo(*entries, *DONE).said


def test_near_wordings_outlive_a_crash_as_text():
    solo(NEARLY_RIGHT, *DONE)
    assert CROWN in read_journal(journal_paths()[-1]).game.rounds[0].nearly[0][0]
    assert totals(resume("yes")) == {"Ana": 1}
