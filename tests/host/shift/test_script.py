import pytest

from keeper.games.setup import Access, Privacy
from keeper.host.views import OpenShelves, Update
from tests.support.table import SILENCE, SPEAKER_FAILS, After, mumbled, play, totals

FINAL = "cup, leaf, bell, key, star"  # of SL-01


def solo(*replies, **choices):
    return play("shift", *replies, **{"players": "Ana", "cards": "SL-01", **choices})


def row(table):
    return " ".join(name or "-" for name in table.game.rounds[-1].sheets[0])


def test_the_code_then_the_start_twice_with_shelf_numbers():
    start = "Shelf 1, star. Shelf 2, cup. Shelf 3, bell. Shelf 4, leaf. Shelf 5, key."
    assert solo().between("Card SL-01.", "15 seconds").strip() == f"{start} Once more. {start}"


@pytest.mark.parametrize(
    ("access", "gap", "answer"), [(Access(), 8, 45), (Access(gap=15, answer_seconds=60), 15, 60)]
)
def test_pauses_run_from_the_end_of_speech(access, gap, answer):
    table = solo(access=access)
    cues = ["Update 1", "Update 2", "Update 3", "Update 4", "Update 5", "Write", "Time."]
    assert [table.silence_before(cue) for cue in cues] == [15, gap, gap, gap, gap, gap, answer]


@pytest.mark.parametrize(
    "remark",
    [
        "did you hear the doorbell",
        "sorry, that was my foot",
        "Ana, say that again",
        "oh, not again",
        "don't repeat it",
        "what was shelf one again",
        mumbled("sorry, I missed that"),
    ],
)
def test_table_talk_does_not_move_an_update(remark):
    talked_over, in_peace = solo(After("Update 2", remark, 3)), solo()
    assert talked_over.silence_before("Update 3") == in_peace.silence_before("Update 3")
    assert talked_over.between("Round 1", "Time.") == in_peace.between("Round 1", "Time.")


@pytest.mark.parametrize(
    "said",
    [
        "sorry, I missed that",
        "what was that one?",
        "one more time",
        "I didn't get that one",
        "the dog barked, was that two and four?",
        "keeper, which shelves was that?",
    ],
)
def test_ordinary_words_get_an_update_its_one_repeat(said):
    table = solo(After("Update 3", said, 5), After("Update 3", said))
    assert table.said.count("Update 3.") == 2 and "has had its one repeat" in table.said
    assert table.silence_before("Update 4") == 8


def test_only_the_current_update_is_on_view():
    views = solo().views
    first = views.index(Update(1, 3, 1))
    assert [view.number for view in views if isinstance(view, Update)] == [1, 2, 3, 4, 5]
    assert not any(isinstance(view, OpenShelves) for view in views[first:])


@pytest.mark.parametrize(("number", "following"), [(3, "Update 4"), (5, "Write")])
def test_an_update_gets_one_identical_repeat_and_the_gap_starts_again(number, following):
    table = solo(After(f"Update {number}", "keeper, repeat", 5), FINAL, "yes")
    once, again = [line for line in table.lines if line.startswith(f"Update {number}")]
    assert once == again and table.silence_before(following) == 8
    assert totals(table) == {"Ana": 5}


def test_there_is_no_second_repeat_and_no_going_back():
    table = solo(
        After("Update 2", "keeper, repeat"),
        After("Update 2", "keeper, repeat"),
        After("Update 3", "keeper, repeat update two"),
        After("Update 3", "keeper, repeat shelf one"),
    )
    assert table.said.count("Update 2.") == 2 and table.said.count("Shelf 1, star") == 2


def test_a_shelf_may_be_asked_for_until_the_first_update():
    table = solo(After("seconds to study", "keeper, repeat shelf three"))
    assert table.between("seconds to study.", "Update 1").strip() == "Shelf 3, bell."


def test_repeat_after_the_cue_gives_no_update():
    table = solo(After("Write", "keeper, repeat"), "keeper, repeat")
    assert "Swap" not in table.said.split("Write", 1)[1]


def test_a_command_holds_the_answer_clock_where_it_stood():
    assert solo(After("Write", "keeper, score", 30)).silence_before("Time.") == 15


def test_a_pause_offers_a_new_card():
    table = solo(After("Update 2", "keeper, pause"), "keeper, new card", "yes")
    assert "or keeper, new card" in table.said
    assert [round_.void for round_ in table.game.rounds] == [True, False]


def test_a_speaker_fault_among_the_updates_voids_the_round():
    assert solo(After("Update 4", SPEAKER_FAILS)).game.rounds[0].void


@pytest.mark.parametrize("early", [(After("Write", "keeper, ready"), FINAL), (After("Write", FINAL),)])
def test_alone_one_may_answer_early(early):
    table = solo(*early, "yes")
    assert "Time." not in table.lines and totals(table) == {"Ana": 5}


def test_nobody_can_shorten_anothers_answer_time():
    table = play(
        "shift",
        After("Write", "keeper, ready", 5),
        After("rest of the time", "yes"),
        players="2",
        dictating=(),
    )
    assert table.silence_before("Time.") == 40


def test_a_short_row_is_read_back_with_its_gap_and_never_filled_by_elimination():
    table = solo("cup, leaf", SILENCE, "bell, key", "that's all I know", "yes")
    assert row(table) == "cup leaf bell key -"
    assert totals(table) == {"Ana": 4} and "Shelf 5 was star." in table.said


def test_keeper_says_nothing_while_a_row_is_worked_out():
    turn = ["the first is", "um", mumbled("the cup"), "leaf", "key, no, bell", "star on four, key on five"]
    table = solo(*turn, "hang on, swap the last two", SILENCE, "yes")
    assert table.between("five shelves?", "I heard").strip() == "" and totals(table) == {"Ana": 5}


@pytest.mark.parametrize(
    ("mending", "expected"),
    [
        (["change two", "star"], "cup star bell key star"),
        (["no", "change two to key"], "cup key bell key star"),
        (["keeper, change shelf five to cup"], "cup leaf bell key cup"),
        (["remove three"], "cup leaf - key star"),
        (["star key bell leaf cup"], "star key bell leaf cup"),
        (["star key bell leaf cup", "keeper, undo"], "cup leaf bell key star"),
        (["keeper, finished"], "cup leaf bell key star"),
    ],
)
def test_a_row_can_be_mended_before_the_lock(mending, expected):
    assert row(solo(FINAL, SILENCE, *mending, "yes")) == expected


def test_a_bare_key_is_an_answer():
    assert row(solo(*["key"] * 5, "yes")) == "key key key key key"


def test_a_doubtful_edit_is_made_and_read_out():
    table = solo(FINAL, SILENCE, mumbled("remove the last one"), "yes")
    assert row(table) == "cup leaf bell key -" and "5, blank. Is that final?" in table.said


@pytest.mark.parametrize(
    ("second_shelf", "expected"),
    [
        ([mumbled("star"), "key"], "key"),
        ([mumbled("police"), mumbled("key")], "key"),
        ([mumbled("police"), mumbled("skip"), "star"], "star"),
    ],
)
def test_a_doubtful_shelf_is_taken_only_at_the_second_asking(second_shelf, expected):
    assert row(solo(FINAL, SILENCE, "change two", *second_shelf, "yes")) == f"cup {expected} bell key star"


@pytest.mark.parametrize(
    "mend", [["change shelf two to key"], ["the second one should be key"], ["two", "key"]]
)
def test_which_shelf_takes_a_whole_mend_as_well_as_a_number(mend):
    table = solo(FINAL, SILENCE, "change a shelf", *mend, "yes")
    assert "Which shelf?" in table.lines and row(table) == "cup key bell key star"


def test_knowing_nothing_is_a_blank_row():
    assert row(solo("I don't know", "yes")) == "- - - - -"


def test_all_get_the_same_time_and_dictation_follows_off_the_clock():
    table = play(
        "shift", FINAL, "yes", "three", players="Ana,Ben", dictating=(1,), cards="SL-01", privacy=Privacy.OPEN
    )
    order = ["Time.", "Pens down", "Ben, your five shelves?", "The answers are"]
    assert sorted(order, key=table.said.index) == order
    assert totals(table) == {"Ana": 3, "Ben": 5}


def test_co_op_reports_a_total_and_invents_no_win():
    table = play(
        "shift", After("Write", "star key bell leaf cup"), FINAL, "yes", players="3", coop=True, cards="SL-01"
    )
    assert "The table, 5 out of 5." in table.said
    assert "win" not in table.said and "goal" not in table.said


def test_the_relaxed_game_is_a_shared_puzzle_with_labelled_scores():
    table = play("shift", FINAL, "yes", players="2", cards="SL-01", access=Access(notes=True))
    assert table.game.setup.coop and "marked: relaxed, with notes" in table.said


@pytest.mark.parametrize("pieces", [("cup, leaf", "bell, key, star"), ("cup", "leaf", "bell", "key", "star")])
def test_a_row_may_be_said_slowly(pieces):
    assert row(solo(*pieces, "yes")) == "cup leaf bell key star"


def test_words_for_keeper_that_it_cannot_follow_hold_the_next_update():
    table = solo(
        After("Update 2", "keeper, erm, the thingy", 7), After("didn't follow", "keeper, I missed that")
    )
    assert table.said.count("Update 2.") == 2


def test_what_cannot_be_made_out_at_the_read_back_is_not_asked_for_without_end():
    table = solo(FINAL, SILENCE, mumbled("zug"), mumbled("zug"), mumbled("zug"), "yes")
    assert table.said.count("Say that again?") == 1 and totals(table) == {"Ana": 5}
