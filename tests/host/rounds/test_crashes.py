"""A crash may come after any line of a journal. No dispute is left half settled."""

import json

import pytest

from keeper.games.setup import Privacy
from keeper.host.setup.choices import SetupChoices
from keeper.storage.journal import journal_paths, read_journal
from tests.support.table import After, ScriptedTable, host, play, totals

DONE = ("keeper, finished", "yes")
TIE, CUP, BELL = "striped tie on the stairs", "cracked cup under the table", "tiny bell in the shoe"
DISPUTES = {
    "accept": ([f"keeper, accept {TIE}", "yes"], {"Ana": 2, "Ben": 2}),
    "refuse": ([f"keeper, refuse {CUP}", "yes"], {"Ana": 0, "Ben": 0}),
    "misheard": (["keeper, you misheard", "two", "one", BELL, "yes"], {"Ana": 1, "Ben": 2}),
}


def disputed(name, before_the_end):
    (first, *rest), expected = DISPUTES[name]
    opening = After("Ben: 1", first) if before_the_end else first
    table = play(
        "recall", TIE, CUP, *DONE, TIE, CUP, *DONE, opening, *rest,
        players="Ana,Ben", dictating=(0, 1), privacy=Privacy.OPEN, cards="RR-01",
    )  # fmt: skip
    assert totals(table) == expected
    return list(map(json.loads, journal_paths()[0].read_text().splitlines())), list(expected.values())


def after_a_crash(lines):
    path = journal_paths()[0]
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    if not (saved := read_journal(path)).game.ended:
        host(ScriptedTable([]), SetupChoices(seed=0), saved)
    return read_journal(path).game


def check_every_cut(lines, settled):
    is_dispute = [line.get("fact") == "Ruled" or line.get("misheard") for line in lines]
    for kept in range(2, len(lines) + 1):
        game = after_a_crash(lines[:kept])
        if any(is_dispute[:kept]):
            assert list(game.totals().values()) == settled, lines[kept - 1]
        else:
            assert list(game.totals().values()) == [int(game.ended)] * 2, lines[kept - 1]


@pytest.mark.parametrize("before_the_end", [True, False])
@pytest.mark.parametrize("name", DISPUTES)
def test_every_cut_resumes_to_the_right_totals(name, before_the_end):
    check_every_cut(*disputed(name, before_the_end))


@pytest.mark.parametrize("name", DISPUTES)
def test_so_does_a_journal_whose_rulings_carry_no_scores(name):
    lines, settled = disputed(name, before_the_end=True)
    older = []
    for line in lines:
        older.append({key: line[key] for key in line if key != "scores"})
        older += [{"fact": "Scored", "round": line["round"], **scored} for scored in line.get("scores") or ()]
    check_every_cut(older, settled)
