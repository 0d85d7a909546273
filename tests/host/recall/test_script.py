import pytest

from keeper.games.setup import Access, Privacy
from keeper.host.views import OpenScene, SceneReveal
from tests.support.recall import BUCKET, CROWN, DONE, SCARF, sheet, solo
from tests.support.table import SPEAKER_FAILS, After, play, totals


@pytest.mark.parametrize("readings", [1, 2, 3])
def test_the_scene_is_read_in_order_at_one_pace(readings):
    table = solo(access=Access(readings=readings))
    card = [str(line) for line in table.game.rounds[0].card.lines]
    heard = [index for index, text in enumerate(table.lines) if text in card]
    assert [table.lines[index] for index in heard] == card * readings
    assert {round(table.spoken[i][0] - table.spoken[i - 1][1], 3) for i in heard} == {1.5}


def test_the_card_is_on_view_until_it_is_covered_and_again_only_after_the_lock():
    table = solo(SCARF, *DONE)
    cover = table.events.index(("say", "Covered."))
    lock = max(i for i, (kind, heard) in enumerate(table.events) if kind == "heard" and heard.text == "yes")
    shown = [(i, view) for i, (kind, view) in enumerate(table.events) if kind == "show"]
    assert all(i < cover for i, view in shown if isinstance(view, OpenScene))
    assert min(i for i, view in shown if isinstance(view, SceneReveal)) > lock


def test_a_line_can_be_heard_again_or_spelt_while_the_card_is_open():
    table = solo(
        After("Any line again?", "line four"),
        After("Any other?", "keeper, spell it"),
        After("Any other?", "no"),
    )
    asked = table.between("Any line again?", "Covered.")
    assert "A cracked mug under the table." in asked
    assert "M, U, G" in asked


def test_repeat_during_the_reading_gives_the_line_just_read():
    table = solo(After("A dented bucket", "keeper, repeat"))
    assert "Line 2. A dented bucket by the door." in table.between(
        "A dented bucket by the door.", "A paper crown"
    )


def test_once_covered_no_line_is_repeated():
    table = solo("keeper, repeat line two", SCARF, "keeper, repeat", "keeper, spell it")
    after = table.said.split("Covered.")[1]
    assert "bucket" not in after
    assert "So far: 1, stripy scarf on the steps." in after


def test_wrong_and_borderline_entries_are_explained():
    table = solo("striped scarf on the chair", "cracked cup under the table", *DONE)
    verdicts = table.between("Ana: 1 out of 6.", "Final")
    assert "stairs" in verdicts.split("No point for")[1]
    assert "Borderline" in verdicts


def test_writers_lock_before_anyone_dictates_and_neighbours_mark_the_paper():
    table = play(
        "recall",
        "was it a mug or a cup", "keeper, finished", SCARF, *DONE, "four", "two out of six",
        players="Ana,Ben,Cal", dictating=(1,), cards="RR-01",
    )  # fmt: skip
    order = [
        "Write up to 6",
        "Anyone still writing?",
        "Pens down, sheets",
        "Ben, your answers?",
        "Pass your sheet",
    ]
    assert sorted(order, key=table.said.index) == order
    assert totals(table) == {"Ana": 4, "Ben": 1, "Cal": 2}
    assert "Ana wins!" in table.said


@pytest.mark.parametrize(
    "objection",
    ["yes", "me", "no wait", "keeper, wait", "I'm still writing", "not quite", "one more second", "nearly"],
)
def test_one_guest_cannot_cut_the_others_short(objection):
    table = play("recall", "keeper, finished", After("still writing", objection), players="2", dictating=())
    assert not table.game.rounds[0].pens_down


def test_paper_can_be_read_out_for_keeper_to_mark():
    table = play(
        "recall",
        "keeper, finished",
        "mark it",
        SCARF,
        CROWN,
        *DONE,
        "one",
        players="Ana,Ben",
        dictating=(),
        cards="RR-01",
    )
    assert totals(table) == {"Ana": 2, "Ben": 1}


def test_a_called_score_can_be_undone_and_must_be_in_range():
    table = play(
        "recall",
        "keeper, finished",
        "nine",
        "five",
        "keeper, undo",
        "four",
        "4",
        players="2",
        dictating=(),
        rounds=1,
    )
    assert totals(table) == {"Player 1": 4, "Player 2": 4}
    assert "Player 1 and Player 2 share the win!" in table.said


def test_everyone_plays_every_round_and_the_first_to_answer_rotates():
    table = play("recall", *DONE * 9, players="Ana,Ben,Cal", dictating=(0, 1, 2), privacy=Privacy.OPEN)
    assert [round_.turn.seats[0] for round_ in table.game.rounds] == [0, 1, 2]
    assert "out of 18" in table.said
    assert "answers overheard" in table.said


def test_a_card_each_gives_every_dictating_player_their_own_scene():
    table = play(
        "recall", "keeper, finished", SCARF, *DONE, "three", SCARF, *DONE,
        players="Ana,Ben,Cal", dictating=(0, 1), privacy=Privacy.CARD_EACH, rounds=1, cards="RR-01 RR-02",
    )  # fmt: skip
    assert [round_.turn.seats for round_ in table.game.rounds] == [(0, 2), (1,)]
    assert totals(table) == {"Ana": 1, "Ben": 0, "Cal": 3}
    assert table.game.labels() == ["a card each"]


def test_a_headset_is_taken_in_turn_and_its_sheet_is_private():
    turn = ("keeper, ready", SCARF, *DONE)
    table = play(
        "recall",
        *turn,
        *turn,
        "keeper, ready",
        players="2",
        dictating=(0, 1),
        privacy=Privacy.HEADSET,
        cards="RR-01",
    )
    assert {view.private for view in table.views if hasattr(view, "private")} == {True}
    assert totals(table) == {"Player 1": 1, "Player 2": 1}


def test_an_early_headset_spares_the_wait_for_the_writers():
    table = play(
        "recall", "keeper, ready", SCARF, *DONE, "keeper, ready", "keeper, finished", "two",
        players="2", dictating=(0,), privacy=Privacy.EARLY_HEADSET, cards="RR-01",
    )  # fmt: skip
    assert totals(table) == {"Player 1": 1, "Player 2": 2}


def test_the_co_op_scribe_rotates_and_the_goal_is_four_a_round():
    a_round = ("keeper, take answers", "keeper, finished", After("still writing", "no"), "0")
    table = play("recall", *a_round * 4, players="Ana,Ben,Cal,Dee", coop=True, dictating=())
    scribes = [line.split()[3] for line in table.lines if line.startswith("Talk it over.")]
    assert scribes == ["Ana", "Ben", "Cal", "Dee"]
    assert "The goal is 16." in table.said and "You win" not in table.said


def test_a_void_round_scores_nothing_and_is_played_again_on_a_new_card():
    table = solo(SCARF, "keeper, void", "yes", *DONE)
    first, second = table.game.rounds
    assert first.void and first.turn == second.turn and first.card != second.card
    assert totals(table) == {"Ana": 0} and table.game.ended


@pytest.mark.parametrize("refusal", ["no", "wait", "keeper, wait"])
@pytest.mark.parametrize(
    "command", ["keeper, void", "keeper, quit", "keeper, stop scoring", "keeper, new cards"]
)
def test_the_irreversible_is_confirmed(command, refusal):
    assert totals(solo(SCARF, command, refusal, *DONE)) == {"Ana": 1}


def test_a_covered_card_can_be_heard_again_only_as_unscored_practice():
    table = solo("keeper, what did it say", "practice", SCARF, *DONE, *DONE)
    void, practice, real = table.game.rounds
    assert practice.card == void.card != real.card and practice.points == {0: 1}
    assert totals(table) == {"Ana": 0}


def test_peeking_can_end_the_contest_and_play_goes_on_only_if_all_agree():
    stopped = solo("keeper, stop scoring", "yes", "no", rounds=3)
    assert stopped.game.ended and "unscored" in stopped.said and "Final" not in stopped.said
    went_on = solo("keeper, stop scoring", "yes", "yes", *DONE, *DONE, rounds=2)
    assert len(went_on.game.scored_rounds) == 2 and went_on.game.labels() == ["unscored"]


def test_a_pause_takes_no_answers_but_harmless_questions_are_answered():
    table = solo(SCARF, "keeper, pause", BUCKET, "where are we", "what's the score", "go on", *DONE)
    assert "We are paused." in table.said and "Going on." in table.said
    assert sheet(table) == [SCARF]


def test_a_reading_that_the_speaker_broke_off_is_void():
    table = solo(After("A paper crown", SPEAKER_FAILS))
    assert [round_.void for round_ in table.game.rounds] == [True, False]


@pytest.mark.parametrize(
    "asking",
    ["What was the one with the bucket?", "where was the bucket", "keeper, say line two again", "number two"],
)
def test_a_line_may_be_asked_for_in_the_guests_own_words(asking):
    table = solo(After("Any line again?", "hang on"), After("Take your time", asking))
    assert "Line 2. A dented bucket" in table.between("Any line again?", "Covered.")


def test_which_line_has_a_way_out():
    assert "Covered." in solo(After("Any line again?", "yes"), "none").said


@pytest.mark.parametrize(
    ("calls", "scores"),
    [
        (["four", "sorry, five", "two"], [5, 2]),
        (["line four", "Ana got all of them", "didn't get any"], [6, 0]),
        (["four", "two", After("2 points", "no, three")], [4, 3]),
        (["four", "two", After("2 points", "keeper, undo"), "one"], [4, 1]),
    ],
)
def test_scores_as_people_call_them(calls, scores):
    table = play("recall", "keeper, finished", *calls, players="Ana,Ben", dictating=(), rounds=1)
    assert list(totals(table).values()) == scores
