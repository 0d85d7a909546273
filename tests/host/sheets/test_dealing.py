import pytest

from keeper.storage.settings import Settings
from tests.support.table import After, play

DONE = ("keeper, finished", "yes")
BLANK_ROW = ("keeper, finished", "yes")


def codes(table):
    return [round_.card.code for round_ in table.game.rounds]


def recall(rounds, **choices):
    replies = ("keeper, take answers", *DONE) * rounds
    return play("recall", *replies, players="2", coop=True, rounds=rounds, **choices)


def shift(rounds, **choices):
    return play("shift", *BLANK_ROW * rounds, players="2", coop=True, rounds=rounds, **choices)


def test_the_seed_decides_the_deal(monkeypatch, tmp_path):
    deals = []
    for folder, seed in enumerate([7, 7, 8]):
        monkeypatch.setenv("KEEPER_HOME", str(tmp_path / str(folder)))
        deals.append(codes(recall(4, seed=seed)))
    assert deals[0] == deals[1] != deals[2]


def test_used_scenes_stay_out_from_one_evening_to_the_next_until_too_few_remain():
    evenings = [recall(10), recall(10), recall(10)]
    assert len({*codes(evenings[0]), *codes(evenings[1])}) == 20
    assert ["reshuffled" in table.said for table in evenings] == [False, False, True]
    assert Settings().used_cards == set(codes(evenings[2])) and len(Settings().used_cards) == 10


def test_an_empty_deck_is_rebuilt_without_the_card_just_exposed():
    nothing = ("keeper, take answers", *DONE)
    table = play("recall", *nothing * 23, "keeper, void", "yes", *nothing, players="2", coop=True, rounds=24)
    dealt = codes(table)
    assert len(set(dealt[:24])) == 24 and dealt[24] != dealt[23]
    assert "deck has run out" in table.said


def test_shift_cards_stay_out_until_all_have_gone_and_then_new_ones_are_made():
    first, second, third = codes(shift(10)), shift(3), shift(1)
    assert len({*first, *codes(second)[:2]}) == 12
    made = second.game.rounds[2].card
    assert not made.code.startswith("SL") and made.points(made.start) <= 1
    assert second.said.count("A newly made card.") == 1
    assert "reshuffled" in third.said


@pytest.mark.parametrize(("game", "blank", "in_the_deck"), [("recall", DONE, 24), ("shift", BLANK_ROW, 12)])
def test_someone_alone_gets_new_cards_before_any_is_repeated(game, blank, in_the_deck):
    first = codes(play(game, *blank * (in_the_deck - 1), players="Ana", rounds=in_the_deck - 1))
    Settings().reshuffle(first)  # as another table would
    later = codes(play(game, *blank * 3, players="Ana", rounds=3))
    assert not {*first} & {*later} and [code.startswith("GEN") for code in later] == [False, True, True]


def test_new_cards_on_request():
    table = play("recall", After("Listen", "keeper, new cards"), "yes", *DONE, players="1", rounds=1)
    assert [code.startswith("RR") for code in codes(table)] == [True, False]
    assert "marked: generated cards" in table.said
