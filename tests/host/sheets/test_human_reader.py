import pytest

from keeper.games.setup import Privacy
from keeper.host.views import OpenScene
from keeper.problem import Problem
from tests.support.table import SILENCE, After, play, totals

DONE = ("keeper, finished", "yes")
UPDATES = ["swap the objects on shelves three and one"] * 5


def test_each_player_reads_once_and_sits_out():
    one_round = ("keeper, covered", "keeper, finished", "keeper, skip", "6", "6", "6")
    table = play("recall", *one_round * 4, players="4", dictating=(), human_reader=True)
    readers = [round_.turn.reader for round_ in table.game.rounds]
    assert readers == [(readers[0] + step) % 4 for step in range(4)]
    assert all(round_.turn.reader not in round_.points for round_ in table.game.rounds)
    assert set(totals(table).values()) == {18} and "out of 18" in table.said
    assert not any(isinstance(view, OpenScene) for view in table.views)


def test_the_first_reader_is_drawn_at_random():
    firsts = {
        play("recall", players="4", dictating=(), human_reader=True, seed=s).game.setup.first
        for s in range(20)
    }
    assert firsts == {0, 1, 2, 3}


@pytest.mark.parametrize("naming", ["RR-07", "card seven", "R R zero seven", "a felt star on the work bench"])
def test_keeper_learns_the_scene_after_the_lock_and_marks_the_dictation(naming):
    table = play(
        "recall", "keeper, covered", "rusty nail in the jar", *DONE, naming, "yes",
        players="2", dictating=(0, 1), privacy=Privacy.OPEN, human_reader=True,
    )  # fmt: skip
    first = table.game.rounds[0]
    assert first.card.code == "RR-07" and list(first.points.values()) == [1]


@pytest.mark.parametrize("naming", ["S L one", "Opening Shift", "star cup bell leaf key"])
def test_keeper_times_a_human_reader_from_the_end_of_their_words(naming):
    table = play(
        "shift", "keeper, ready", *UPDATES, "cup leaf bell key star", "yes", naming, "yes",
        players="2", dictating=(0, 1), privacy=Privacy.OPEN, human_reader=True,
    )  # fmt: skip
    assert table.silence_before("Update 1") == 15
    assert table.silence_before("Update 2") == 1.5 + 8  # the scripted reader speaks for 1.5 s
    assert list(table.game.rounds[0].points.values()) == [5]


def test_a_misread_update_voids_the_round_and_the_same_player_reads_again():
    table = play(
        "shift",
        "keeper, ready",
        SILENCE,
        After("Update 1", "keeper, void"),
        "yes",
        players="3",
        dictating=(),
        human_reader=True,
    )
    void, again = table.game.rounds
    assert void.void and void.turn.reader == again.turn.reader


def test_the_reader_marks_a_card_that_keeper_does_not_hold():
    table = play(
        "recall", "keeper, covered", "red kite on the roof", *DONE, "keeper, skip", "one",
        players="2", dictating=(0, 1), privacy=Privacy.OPEN, human_reader=True,
    )  # fmt: skip
    assert "red kite on the roof" in table.between("uncover the card", "Score for")
    assert list(table.game.rounds[0].points.values()) == [1]


def test_unequal_turns_at_reading_are_refused():
    with pytest.raises(Problem, match="multiple of 3"):
        play("recall", players="3", rounds=2, dictating=(), human_reader=True)


def test_practice_with_a_human_reader_is_not_scored():
    table = play(
        "recall",
        "keeper, covered",
        "keeper, what did it say",
        "practice",
        players="2",
        dictating=(),
        human_reader=True,
    )
    assert table.game.rounds[-1].practice
