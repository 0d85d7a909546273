"""What makes a table want keeper back: its time is minded, its records are true, and it is warm."""

import json
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from keeper.games.setup import Access
from keeper.host.conversation.warmth import Warmth
from keeper.host.phones import BlankSheet
from keeper.storage.history import past_games, who_came
from keeper.storage.journal import journal_paths
from tests.support.recall import BUCKET, DONE, SCARF, WHOLE_CARD, solo
from tests.support.table import After, FakePhones, play, totals

WRITERS = {"players": "Ana,Ben", "dictating": ()}
A_ROUND = ("keeper, finished", "4", "3")


def played_days_ago(days, *entries):
    solo(*entries, *DONE, rounds=1)
    path = journal_paths()[-1]
    header, rest = path.read_text().split("\n", 1)
    started = (datetime.now(UTC) - timedelta(days)).isoformat()
    path.write_text(json.dumps(json.loads(header) | {"started": started}) + "\n" + rest)


def test_the_length_comes_from_how_long_rounds_really_took():
    def rounds_in_ten_minutes():
        return play(None, "Shift Log for Ana and Ben, and we have ten minutes", "no").game.setup.rounds

    assert rounds_in_ten_minutes() == 2
    play("shift", "4", "3", **WRITERS, rounds=1)
    assert past_games()[-1].game.rounds[0].seconds in range(120, 200)
    assert play(None, "Shift Log for Ana and Ben, ten minutes").game.setup.rounds == 3


def test_the_last_round_is_called_before_it_is_played():
    table = play("recall", "keeper, we've got seven minutes left", *A_ROUND * 4, **WRITERS, rounds=8)
    assert table.game.ended and table.game.setup.rounds == 4 and not table.game.labels()
    asked, over = (
        next(start for start, _, line in table.spoken if line.startswith(words))
        for words in ("There's time for", "Final scores")
    )
    assert "Last round. Round 4 of 4." in table.said and over - asked < 7 * 60


def test_a_timer_ends_the_writing_by_itself_or_when_told():
    timer = "keeper, give them one minute"
    assert play("recall", timer, **WRITERS).silence_before("Time's up.") == 60
    table = play("recall", timer, After("from now", "keeper, time's up", 20), **WRITERS)
    assert table.lines[-1] == "Score for Ana?" and "Time's up." not in table.lines


def test_writing_is_reopened_until_the_reveal():
    late = "No wait, Ben's still writing!"
    table = play("recall", "keeper, finished", SCARF, late, players="Ana,Ben", dictating=(0,))
    assert table.lines[-1].startswith("Carry on writing") and not table.game.rounds[0].revealed
    table = play("recall", "keeper, finished", f"keeper, {late}", **WRITERS)
    assert "The answers are out, so the sheets stand." in table.lines


def test_a_reopened_phone_has_what_it_had_and_is_locked_again():
    phones = FakePhones("Ben")
    writing = (phones.writes("Ben", SCARF), "wait, Ben's still writing", phones.writes("Ben", SCARF, BUCKET))
    table = play(
        "recall", "keeper, ready", "no", *writing, *DONE,
        players="Ana,Ben", dictating=(0,), phones=phones, cards="RR-01",
    )  # fmt: skip
    assert [view.written for view in phones.handed["id-Ben"] if isinstance(view, BlankSheet)] == [
        (),
        (SCARF,),
    ]
    assert totals(table) == {"Ana": 0, "Ben": 2}


@pytest.mark.parametrize(
    "leaving",
    [
        ["I need to stop, save it for later"],
        ["keeper, the post's here, let's finish this tomorrow"],
        ["keeper, end the game", "no, save it for later"],
    ],
)
def test_a_game_is_saved_from_anywhere_and_offered_at_the_next_launch(leaving):
    assert solo(SCARF, *leaving).lines[-1] == "Goodbye."
    table = play(None, "yes please", *DONE)
    assert "Shall we go on with Room for Recall from round 1, for Ana?" in table.lines
    assert totals(table) == {"Ana": 1}


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("what's my best?", "Your best at Room for Recall is 2 out of 6, at level 5, yesterday."),
        ("how many days in a row have I played?", "2 days in a row, counting today."),
        ("how did we do last time?", "Last time was today. Room for Recall: 1 out of 6."),
    ],
)
def test_each_question_about_the_past_has_its_own_answer_from_the_first(asked, answer):
    for days, entries in ((3, ()), (1, (SCARF, BUCKET)), (0, (SCARF,))):
        played_days_ago(days, *entries)
    assert answer in play(None, asked).said


def test_a_groups_score_is_nobodys_own_best_even_if_the_others_left():
    leaving = ("keeper, Ben has to leave", "keeper, Cal has to leave")
    play("recall", SCARF, *leaving, *DONE, players="Ana,Ben,Cal", coop=True, rounds=1, cards="RR-01")
    assert who_came(past_games()[0].game) == ["Ana", "Ben", "Cal"]
    assert "your score to beat" in solo(*DONE, rounds=1).said


def test_a_page_is_printed_with_who_offered_what(home):
    table = play(
        "recall", SCARF, None, "a red hat on the bed", None, *DONE, "print something for the families",
        players="Edith,Stan", coop=True, rounds=1, cards="RR-01", pages=True,
        access=Access(readings=3, gap=15, answer_seconds=60),
    )  # fmt: skip
    (path,) = (home / "reports").iterdir()
    assert path.read_text(encoding="utf-8") == table.report and "reports folder" in table.said
    assert (
        f"Edith offered: {SCARF}." in table.report and "Stan offered: a red hat on the bed." in table.report
    )


def test_the_report_has_the_marks_as_they_were_given(home):
    solo("banded scarf on the stairs", "zorby bucket by the door", *DONE, rounds=1)
    (home / "equivalents.toml").write_text('format = 1\n[details]\nsame = [["dented", "zorby"]]\n')
    page = play(None, "keeper, print the report", pages=True).report
    assert page.count("<li>✓") == past_games()[0].game.totals()[0] and "– A dented bucket" in page


def test_warm_words_follow_the_lock_and_can_be_turned_off():
    def between_lock_and_query(**choices):
        return solo(*WHOLE_CARD, "yes", rounds=1, **choices).between("6 out of 6.", "To query").strip()

    assert between_lock_and_query().endswith("!") and not between_lock_and_query(access=Access(chat=False))
    assert play("recall", "keeper, no chat", "keeper, finished", "6", **WRITERS).lines[-2] == "6 points."


def test_no_warm_line_comes_twice_running():
    warmth = Warmth()
    assert all(one != other for one, other in pairwise(warmth.about("full-card") for _ in range(12)))
    assert Warmth(0).about("greeting") != Warmth(1).about("greeting")


def test_a_comeback_is_noticed_and_the_scores_go_from_last_to_first():
    table = play("recall", "keeper, finished", "4", "1", "keeper, finished", "5", "1", **WRITERS)
    assert "Ben" in table.lines[table.lines.index("Final scores, out of 12: Ana, 5; Ben, 6.") - 1]


def test_asking_what_there_is_to_play_starts_no_game():
    table = play("recall", *A_ROUND, "keeper, what are our options", "no", **WRITERS, rounds=1)
    assert "MemoRandom is" in table.between("Play again?", "Play again?") and table.lines[-1] == "Goodbye."
