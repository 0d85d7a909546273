import contextlib
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.cli.claims import settle_claim
from keeper.cli.main import main
from keeper.problem import Problem

DEAL = {
    "tier": 1,
    "grid": [["yellow square 3", "wild"], ["red square 1", "blue triangle 1"]],
    "hand": ["two blue squares", "red circle 3"],
    "claim": "squares down the left",
}


@pytest.mark.parametrize(
    ("claim", "valid"),
    [
        ("squares down the left", True),
        ("threes along the top", True),
        ("threes along the bottom", False),
        ("ones on the bottom row", False),
        ("red, bottom left to top right", True),
        ("I pass", False),
    ],
)
def test_rows_run_from_top_to_bottom(claim, valid):
    assert settle_claim(DEAL | {"claim": claim})["valid"] is valid


def test_the_answer_says_how_the_claim_was_understood_and_why():
    assert settle_claim(DEAL) == {
        "valid": True,
        "claim": "squares on the left column",
        "reason": "The line is all squares, and the hand adds two blue squares.",
    }


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"tier": 6}, "1 to 5"),
        ({"tier": True}, "1 to 5"),
        ({"tier": 2}, "3 by 3"),
        (
            {"grid": [["wild", "wild"], ["red circle 1"]]},
            "Row 2 of the grid must be a list of 2 cards, not 1",
        ),
        ({"grid": [["wild", "wild"], ["wild", "wild"]]}, "4 wilds"),
        ({"hand": ["red square 1", "wild"]}, "one red square is there 2 times"),
        ({"hand": ["wild"]}, "hand must be a list of 2 cards"),
        ({"hand": ["wild", "pink circle 1"]}, "hand, card 2: No card has pink"),
        ({"hand": ["wild", None]}, "must be text"),
        ({"claim": 3}, "must be text"),
        ({"claim": "red on the diagonal"}, "two diagonals"),
    ],
)
def test_an_impossible_deal_or_unclear_claim_says_why(change, why):
    with pytest.raises(Problem, match=why):
        settle_claim(DEAL | change)


def test_missing_fields_are_named():
    with pytest.raises(Problem, match='Add "grid" and "hand"'):
        settle_claim({"tier": 1, "claim": "pass"})


@given(st.sampled_from(list(DEAL)), st.recursive(st.none() | st.floats() | st.text(), st.lists, max_leaves=6))
def test_any_json_in_any_field_gives_an_answer_or_a_problem(field, value):
    with contextlib.suppress(Problem):
        assert settle_claim(DEAL | {field: value})["valid"] in (True, False)


def test_the_manuals_example_is_what_the_command_prints(tmp_path, capsys):
    manual = (Path(__file__).parents[2] / "docs" / "memorandom.md").read_text(encoding="utf-8")
    request, answer = re.findall(r"```json\n(.+)\n```", manual)
    (tmp_path / "claims.jsonl").write_text(request)
    assert main(["judge", "--batch", str(tmp_path / "claims.jsonl")]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(answer)
