import pytest

from keeper.host.views import Dictation, Notice, Update
from keeper.screens.stage import StageScreen
from tests.support.views import COVERED, REVEAL, SCENE, SHELVES


def after(first, second):
    screen = StageScreen(lambda: None)
    screen.show(first)
    screen.caption("spoken meanwhile")
    screen.heard("heard meanwhile")
    screen.show(second)
    return screen.stage


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (SCENE, COVERED),
        (SHELVES, Update(1, 2, 3)),
        (Update(1, 2, 3), Update(2, 4, 5)),
        (Dictation("Ana", ("a hat",)), Dictation("Ben", ())),
    ],
)
def test_a_card_an_update_or_a_players_answers_take_their_words_with_them(first, second):
    stage = after(first, second)
    assert (stage.view, stage.captions, stage.heard) == (second, (), "")


@pytest.mark.parametrize(
    ("first", "second"),
    [(Notice("Which game?"), COVERED), (Dictation("Ana", ()), Dictation("Ana", ("a hat",)))],
)
def test_other_words_stay(first, second):
    stage = after(first, second)
    assert (stage.captions, stage.heard) == (("spoken meanwhile",), "heard meanwhile")


def test_the_spotlight_follows_the_player_whom_keeper_names():
    screen = StageScreen(lambda: None)
    screen.show(REVEAL)
    for caption in ("Ben: 2 out of 6.", "Jolly good.", "That was close to what Kit said."):
        screen.caption(caption)
    assert screen.stage.spotlight == "Ben"
