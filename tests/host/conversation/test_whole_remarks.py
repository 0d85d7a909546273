"""No part of a remark is dropped in silence."""

from keeper.host.phones import Guest
from tests.host.conversation.test_taps import FakePhones, on_phones, says
from tests.support.recall import DONE, SCARF, solo
from tests.support.table import play, totals

THREE = {"players": "Ana,Ben,Cal", "dictating": (), "cards": "RR-01", "rounds": 1}


def test_both_halves_of_a_request_are_done_in_order():
    said = solo("keeper, quieter and slower", SCARF, *DONE).said
    assert said.index("Quieter, like this.") < said.index("Slower, like this.")


def test_a_command_and_an_answer_may_share_a_remark():
    table = play("recall", "keeper, slower, and we're finished", "we all got two", **THREE)
    assert "Slower, like this." in table.said and totals(table) == {"Ana": 2, "Ben": 2, "Cal": 2}


def test_a_point_is_given_to_each_player_who_is_named():
    table = play("recall", "keeper, finished", "we all got two", "keeper, give Ana and Cal a point", **THREE)
    assert totals(table) == {"Ana": 3, "Ben": 2, "Cal": 3} and "Ana wins" not in table.said


def test_keeper_asks_about_a_name_that_it_does_not_know():
    table = play("recall", "keeper, finished", "Morgan got four", "we all got two", **THREE)
    assert "I don't know which player Morgan is." in table.said and totals(table)["Ana"] == 2


def test_a_question_is_answered_in_its_own_words():
    table = solo("keeper, cancel this round", "cancel it", rounds=2)
    assert table.game.rounds[0].void


def test_a_watcher_cannot_hide_a_costly_request_behind_a_harmless_one():
    phones = FakePhones("Ana", "Ben")

    def meddles():
        phones.people["Mo"] = Guest("id-Mo", "Mo", True)
        return says("Mo", "keeper, help and cancel this round")

    table = on_phones("recall", meddles, phones=phones)
    assert "Cancel this round" not in table.said and "no seat" in phones.notes["id-Mo"]
