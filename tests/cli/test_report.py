import re
import shutil
from pathlib import Path

import pytest

from keeper.cli.main import main
from keeper.games.setup import Privacy
from tests.support.recall import BUCKET, DONE, SCARF
from tests.support.table import play

FORMAT_1 = Path(__file__).parents[1] / "fixtures/format-1"


def sitting(players="Edith,Stan", card="RR-01"):
    play("recall", SCARF, BUCKET, *DONE, players=players, coop=True, cards=card)


@pytest.fixture
def report(capsys):
    def run(*flags):
        assert main(["history", "--report", "-", *flags]) == 0
        return capsys.readouterr().out

    return run


def test_the_last_sitting_has_who_came_and_each_line_as_remembered_or_not(report):
    sitting("Doris,Arthur")
    sitting()
    page = report()
    assert "Edith and Stan." in page and "Doris" not in page and "2 out of 6" in page
    assert re.findall(r"<li>(.) A (\w+)", page)[:3] == [("✓", "striped"), ("✓", "dented"), ("–", "paper")]


def test_a_run_of_sittings_counts_who_came_and_lists_what_was_remembered(report):
    sitting("Doris,Stan")
    sitting()
    page = report("--since", "2020-01-01")
    assert "Of 2 sittings: Doris 1, Stan 2, Edith 1." in page and page.count("RR-01: scarf, bucket") == 2
    assert report("--sittings", "2") == page


def test_a_line_is_not_called_forgotten_when_a_sheet_was_on_paper(report):
    steps = ("keeper, finished", SCARF, *DONE, "6")
    play("recall", *steps, players="Ana,Ben", dictating=(0,), privacy=Privacy.OPEN, cards="RR-01")
    page = report()
    assert "✓ A striped scarf on the stairs. (Ana)" in page and "<li>–" not in page


def test_names_stay_text(report):
    sitting("<script>x</script>,Stan")
    assert "<script>" not in report()


def test_games_of_format_1_are_reported(report, home):
    shutil.copytree(FORMAT_1, home)
    assert "Room for Recall" in report() and "Shift Log" in report()


def test_it_writes_a_file_and_says_where(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["history", "--report"]) != 0 and "no scored game" in capsys.readouterr().err
    sitting()
    assert main(["history", "--report", "page.pdf"]) != 0 and ".html" in capsys.readouterr().err
    assert main(["history", "--report"]) == 0
    (page,) = tmp_path.glob("keeper-report-*.html")
    assert page.name in capsys.readouterr().out and "Edith" in page.read_text(encoding="utf-8")
