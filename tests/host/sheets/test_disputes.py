import pytest

from keeper.games.setup import Privacy
from keeper.storage.settings import Settings
from tests.support.table import After, play, totals, typed

DONE = ("keeper, finished", "yes")
WRONG, BORDERLINE = "striped tie on the stairs", "cracked cup under the table"


def pair(ana, ben, *afterwards):
    return play(
        "recall", *ana, *DONE, *ben, *DONE, *afterwards,
        players="Ana,Ben", dictating=(0, 1), privacy=Privacy.OPEN, cards="RR-01",
    )  # fmt: skip


def solo(*replies):
    return play("recall", *replies, players="Ana", cards="RR-01")


@pytest.mark.parametrize(
    ("wording", "verdict"),
    [
        ("stripy scarf on the steps", "That counts, for everyone."),
        (BORDERLINE, "Borderline"),
        (WRONG, "No point"),
    ],
)
def test_any_wording_can_be_checked_while_paper_is_being_marked(wording, verdict):
    table = play(
        "recall",
        "keeper, finished",
        f"keeper, check: {wording}",
        "1",
        "2",
        players="2",
        dictating=(),
        cards="RR-01",
    )
    assert verdict in table.between("Score for Player 1?", "Score for Player 1?")


@pytest.mark.parametrize("command", ["check striped scarf on the stairs", "why", "accept", "you misheard"])
def test_nothing_is_disputed_before_the_reveal(command):
    assert "Not until this card is uncovered." in solo(f"keeper, {command}").said


def test_why_names_the_part_that_failed():
    table = pair([WRONG], [], After("Ben: 0", "keeper, why"), "player one")
    assert "scarf" in table.between("Which player?", "Final")


def test_accepting_a_wording_re_marks_everyone_on_the_card():
    table = pair(
        [WRONG], ["on the stairs there was a striped tie"], After("Ben: 0", f"keeper, accept {WRONG}"), "yes"
    )
    assert totals(table) == {"Ana": 1, "Ben": 1}
    assert not Settings().rulings


def test_refusing_a_borderline_wording_takes_it_from_everyone():
    table = pair([BORDERLINE], [BORDERLINE], After("Ben: 1", "keeper, refuse"), "yes")
    assert totals(table) == {"Ana": 0, "Ben": 0}


def test_a_ruling_needs_the_tables_yes():
    assert totals(pair([WRONG], [], After("Ben: 0", "keeper, accept"), "no")) == {"Ana": 0, "Ben": 0}


def test_a_kept_ruling_holds_in_later_games():
    first = solo(WRONG, *DONE, After("Ana: 0", "keeper, accept that"), "yes", After("later games?", "yes"))
    assert "marked: adjusted" in first.said
    later = solo(WRONG, *DONE)
    assert totals(later) == {"Ana": 1} and later.game.labels() == []


@pytest.mark.parametrize(("consent", "points"), [("yes", 1), ("no", 0)])
def test_a_mishearing_is_mended_only_if_the_table_confirms_it(consent, points):
    said = "woolly mitten beside the lamp"
    table = pair(
        ["woolly mitten inside the lamp"],
        [],
        After("Ben: 0", "keeper, you misheard"),
        "one",
        "one",
        said,
        consent,
    )
    assert totals(table)["Ana"] == points


def test_a_misheard_shelf_can_be_mended():
    table = play(
        "shift", "cup leaf bell key cup", "yes", After("Ana: 4", "keeper, you misheard"),
        "five", "star", "yes", players="Ana", cards="SL-01",
    )  # fmt: skip
    assert totals(table) == {"Ana": 5}


def test_a_score_can_be_changed_even_after_the_last_round_and_the_winner_is_told_again():
    table = pair([], [], "keeper, change a score", "two", "five")
    assert totals(table) == {"Ana": 0, "Ben": 5}
    assert "Ben wins!" in table.said.split("New score?")[1]


def test_an_earlier_rounds_score_can_be_changed():
    table = play(
        "recall", "keeper, finished", "1", "2", "keeper, finished", "3", "4",
        "keeper, change the score for round one", "player one", "six", players="2", dictating=(),
    )  # fmt: skip
    assert totals(table) == {"Player 1": 10, "Player 2": 5}


@pytest.mark.parametrize("way_out", ["never mind", "cancel", "keeper, undo"])
def test_a_dispute_can_be_dropped(way_out):
    table = pair([], [], "keeper, change a score", way_out, "no")
    assert "Left as it was." in table.said and table.lines[-1] == "Goodbye."


def test_an_entry_that_keeper_missed_altogether_can_be_restored():
    missed = "paper crown on the bench"
    table = pair(["tiny bell in the shoe"], [], "keeper, I didn't say that", "one", "two", missed, "yes")
    assert totals(table)["Ana"] == 2


def test_accept_that_one_means_the_wording_just_checked():
    table = solo(
        "tiny bell in the shoe", WRONG, *DONE, f"keeper, does {WRONG} count", "keeper, accept that one", "yes"
    )
    assert totals(table) == {"Ana": 2}


def test_a_score_can_be_changed_in_one_breath():
    assert totals(pair([], [], typed("keeper, change Ben's score to five"))) == {"Ana": 0, "Ben": 5}


def test_backing_out_of_a_dispute_returns_to_the_question_before_it():
    table = play(
        "recall",
        "keeper, finished",
        "1",
        "keeper, change a score",
        "keeper, undo",
        "6",
        players="2",
        dictating=(),
    )
    assert totals(table) == {"Player 1": 1, "Player 2": 6}


def test_the_next_card_waits_for_a_table_that_is_still_arguing():
    arguing = After("Ana: 0", "but I am quite sure that it was a tie", 4)
    table = play("recall", *DONE, arguing, players="Ana", rounds=2)
    assert table.silence_before("0 so far") == 10


def test_a_stray_remark_does_not_change_the_last_score():
    table = play(
        "recall",
        "keeper, finished",
        "4",
        "2",
        After("2 points", "sorry, player one"),
        players="2",
        dictating=(),
    )
    assert totals(table) == {"Player 1": 4, "Player 2": 2}


@pytest.mark.parametrize(
    "query",
    [
        ["keeper, in round one, accept a striped tie on the stairs"],
        ["keeper, does a striped tie on the stairs count", "keeper, accept that"],
    ],
)
def test_an_earlier_round_can_be_ruled_on_while_another_card_is_covered(query):
    table = play(
        "recall", "a striped tie on the stairs", *DONE, *query, "yes", players="Ana", cards="RR-01 RR-02"
    )
    assert totals(table) == {"Ana": 1} and "For round 1:" in table.lines
    assert type(table.views[-1]).__name__ == "Dictation"


@pytest.mark.parametrize(
    "query", ["check a wooden spoon on the windowsill", "in round two check a wooden spoon"]
)
def test_a_query_sounds_the_same_whatever_the_covered_card(query):
    said = [
        play("recall", *DONE, f"keeper, {query}", players="Ana", cards=f"RR-01 {code}").said.rsplit(
            "Covered."
        )[-1]
        for code in ("RR-02", "RR-03")
    ]
    assert said[0] == said[1] and "uncovered" in said[0]


def test_a_card_that_is_dealt_again_cannot_be_queried_through_its_first_round():
    query = "keeper, in round one check a striped scarf on the stairs"
    assert "counts" not in play("recall", *DONE, query, players="Ana", cards="RR-01 RR-01").said
