"""An evening by tapping. `Taps` with no guest is the laptop's own page."""

from dataclasses import replace

import pytest

from keeper.games.setup import Way
from keeper.host.phones import BlankSheet, Guest, Request
from keeper.host.table import PhoneNews, Said
from keeper.host.views import Notice
from tests.support.table import After, FakePhones, Over, Taps, play, resume, totals

SCARF, WRONG = "striped scarf on the stairs", "striped snake on the stairs"
START = Taps("Start the game")
LOOKING = "Tap Next"


def says(name, words):
    return Said(words, guest=f"id-{name}")


def on_phones(game, *replies, phones, players="Ana,Ben", **choices):
    cards = {"recall": "RR-01 RR-02", "shift": "SL-01"}[game]
    seating = [Taps("Everyone is in")] * (len(players.split(",")) > len(phones.people))
    choices = {"cards": cards, "dictating": (), **choices}
    return play(game, *seating, START, *replies, players=players, phones=phones, **choices)


def test_the_laptop_alone_sets_up_scores_paper_and_plays_again():
    set_up = ("Room for Recall", "3", "Options", "Aloud", "Player 1 + Player 3", "Done")
    assert play(None, *map(Taps, set_up), START, pages=True).game.setup.seats_by(Way.VOICE) == [0, 2]
    set_up = ("A new game", "Shift Log", "2", "Options", "A number of rounds", "1", "Done")
    table = play(None, *map(Taps, set_up), START, *map(Taps, ("Later", "4", "0", "Yes")), pages=True)
    assert "Player 1, 0; Player 2, 4" in table.said and table.said.count("Round 1 of 1") == 2


@pytest.mark.parametrize("game", ["recall", "shift", "memorandom"])
def test_every_button_of_the_options_is_understood(game):
    for label in play(game, Taps("Options"), players="Ana,Ben", pages=True).buttons("You can ask")[1:]:
        table = play(game, Taps("Options"), Taps(label), players="Ana,Ben", pages=True)
        assert any(words in table.lines[-1] for words in ("Anything else?", "How many", "Who ")), label
        assert "didn't follow" not in table.said and "isn't part" not in table.said


def test_no_command_on_offer_is_met_with_puzzlement():
    phones = FakePhones("Ana", "Ben")
    offered = on_phones("recall", phones=phones).offers[-2]
    commands = [(each.label, each.holders) for each in offered.buttons if each.place in ("bar", "menu")]
    assert len(commands) > 15
    for label, holders in commands:
        if holders != ("watcher",):
            tap = Taps(label, "Ana" if "seat" in holders else None)
            said = on_phones("recall", tap, phones=FakePhones("Ana", "Ben")).said.split("your phones.")[1]
            assert said and not any(words in said for words in ("didn't follow", "Not just now")), label


def test_a_late_or_simultaneous_tap_does_not_answer_the_next_question():
    late = Taps("4", late=True)
    table = play("shift", Taps("4"), late, Taps("2"), players="Ana,Ben", dictating=(), rounds=1, pages=True)
    assert totals(table) == {"Ana": 4, "Ben": 2}


def test_a_tap_cuts_the_question_short():
    table = play(None, Over("what shall we play", Taps("Shift Log")), pages=True)
    assert table.lines[-1] == "Who's playing?"


def test_one_guests_ready_locks_nobody_and_the_table_sees_who_is_writing():
    phones = FakePhones("Ana", "Ben")
    table = on_phones(
        "recall", says("Ana", "keeper ready"), "keeper, ready", "keeper, finished", phones=phones
    )
    assert not table.game.rounds[0].pens_down and "I'm waiting for Ben." in table.said
    assert ("Ben",) in [controls.waiting_for for controls in table.offers]


def test_paper_that_is_done_waits_for_the_last_phone_and_need_not_say_so_again():
    phones = FakePhones("Ana")
    table = on_phones("recall", "keeper, finished", phones.writes("Ana", SCARF), phones=phones)
    assert table.lines[-1] == "Score for Ben?" and totals(table)["Ana"] == 1


def test_the_table_may_insist_on_going_on_without_a_phone():
    table = on_phones("recall", Taps("Go on without the phones"), phones=FakePhones("Ana", "Ben"))
    assert table.game.rounds[0].pens_down


@pytest.mark.parametrize("ready", [says("Ana", "keeper ready"), "keeper, ready"], ids=["phone", "aloud"])
def test_one_ready_leaves_shift_logs_clock_running(ready):
    table = on_phones("shift", After("Write", ready, 5), phones=FakePhones("Ana", "Ben"))
    assert "Time." in table.lines and "rest of the time" not in table.said


def test_sheets_are_held_for_as_long_as_the_clock_is():
    table = on_phones(
        "shift", After("Write", Taps("Read out the scores", "Ana")), phones=FakePhones("Ana", "Ben")
    )
    held = [controls.paused for controls in table.offers]
    assert True in held and not held[-1]


def test_a_phone_with_no_seat_is_offered_only_a_seat_and_cannot_cancel_a_round():
    phones = FakePhones("Ana", "Ben")

    def meddles():
        phones.people["Mo"] = Guest("id-Mo", "Mo", True)
        return says("Mo", "keeper cancel this round")

    table = on_phones("recall", meddles, Taps("Cancel this round", "Ana"), says("Mo", "yes"), phones=phones)
    assert table.said.count("Cancel this round") == 1 and not table.game.rounds[0].void
    assert "no seat" in phones.notes["id-Mo"]
    assert [each.label for each in table.offers[-3].buttons_for("id-Mo")] in ([], ["Join the game"])


def test_one_no_to_playing_again_takes_out_only_its_sender():
    phones = FakePhones("Ana", "Ben", "Cal")
    choices = {"players": "Ana,Ben,Cal", "phones": phones}
    table = on_phones("shift", Taps("No", "Ana"), Taps("Yes", "Ben"), **choices)
    assert [table.game.setup.seats[seat].name for seat in table.game.setup.staying] == ["Ben", "Cal"]
    table = on_phones("shift", *(Taps("No", name) for name in phones.people), **choices)
    assert table.lines[-1] == "Goodbye."


def test_marks_stay_for_half_a_minute_or_until_everyone_has_tapped_on():
    def looked(*names):
        phones = FakePhones("Ana", "Ben")
        taps = (After(LOOKING, Taps("Next", name), 2) for name in names)
        table = on_phones("recall", phones.writes("Ana"), phones.writes("Ben"), *taps, phones=phones)
        return table.silence_before("Totals")

    assert (looked("Ana", "Ana"), looked("Ana", "Ben"), looked(None)) == (30, 2, 2)


def test_an_appeal_is_for_the_others_to_grant():
    phones = FakePhones("Ana", "Ben")
    appeal = After(LOOKING, Taps("That should count", "Ana", words=WRONG))
    written = (phones.writes("Ana", WRONG), phones.writes("Ben"))
    table = on_phones("recall", *written, appeal, says("Ana", "yes"), Taps("Yes", "Ben"), phones=phones)
    assert totals(table)["Ana"] == 1 and "the others" in phones.notes["id-Ana"]
    assert (table.buttons("Accept", "Ana"), table.buttons("Accept", "Ben")) == ([], ["Yes", "No"])


def test_a_latecomer_takes_no_numbered_seat_after_same_players():
    phones = FakePhones("Ana")

    def arrives():
        phones.people["Mo"] = Guest("id-Mo", "Mo", True)
        return Taps("Another game")

    again = map(Taps, ("Yes", "Shift Log", "Start the game"))
    table = on_phones("shift", Taps("3"), arrives, *again, players="Ana,Player 2", phones=phones)
    seats = [(seat.name, seat.way) for seat in table.game.setup.seats]
    assert seats == [("Ana", Way.PHONE), ("Player 2", Way.PAPER), ("Mo", Way.PHONE)]
    assert "Welcome, Mo." in table.said


@pytest.mark.parametrize("answer", ["Yes", "No"])
def test_the_table_is_asked_about_a_new_phone_even_while_paused_but_not_during_a_reading(answer):
    phones = FakePhones("Ana", "Ben")

    def knocks():
        phones.asking.append(Request(phones.people["Ana"]))
        return PhoneNews("id-Ana")

    reading = After("striped scarf", knocks)
    table = on_phones(
        "recall", reading, Taps(answer), Taps("Pause"), knocks, Taps(answer, "Ana"), phones=phones
    )
    assert phones.settled == [("Ana", answer == "Yes")] * 2
    assert table.buttons("Is that Ana?", "Ben") == []
    assert "Is that Ana?" in table.between("Covered.", "Paused.")


def test_a_guest_who_leaves_is_not_waited_for_and_may_come_back_to_their_points():
    phones = FakePhones("Ana", "Ben", "Cal")

    def leaves():
        phones.asking.append(Request(phones.people.pop("Cal"), leaving=True))
        return PhoneNews("id-Cal")

    def comes_back():
        phones.people["Cal"] = Guest("id-new", "Cal", True)
        return phones.writes("Ben")()

    table = on_phones(
        "recall", phones.writes("Ana"), leaves, comes_back, players="Ana,Ben,Cal", phones=phones
    )
    assert "Goodbye, Cal." in table.said and "Welcome back, Cal." in table.said
    assert [seat.guest for seat in table.game.setup.seats] == ["id-Ana", "id-Ben", "id-new"]


@pytest.mark.parametrize(("name", "seated"), [("Annie", "Annie"), ("cal", "Ana")])
def test_a_new_name_is_used_from_the_next_round_unless_it_is_taken(name, seated):
    phones = FakePhones("Ana")

    def renames():
        phones.people["Ana"] = replace(phones.people["Ana"], name=name)
        return Taps("0")

    on_phones("recall", phones.writes("Ana"), "keeper, finished", renames, players="Ana,Cal", phones=phones)
    assert resume("keeper, ready", phones=FakePhones("Ana")).game.setup.seats[0].name == seated


def test_in_co_op_a_phone_is_heard_by_keeper_or_told_who_is_writing():
    phones = FakePhones("Ben")
    row = says("Ben", "cup, leaf, bell, star, key")
    together = {"phones": phones, "coop": True, "dictating": (0,)}
    assert totals(on_phones("shift", row, Taps("Yes", "Ben"), **together)).popitem()[1] > 0
    on_phones("shift", **together | {"dictating": ()})
    assert any(
        isinstance(view, Notice) and "Ana is writing" in view.title for view in phones.handed["id-Ben"]
    )


def test_a_card_that_is_dealt_again_cannot_be_looked_up():
    def may_look_back(cards):
        phones = FakePhones("Ana")
        table = on_phones("recall", phones.writes("Ana"), players="Ana", phones=phones, cards=cards)
        return table.offers[-2].overview.last_round

    assert may_look_back("RR-01 RR-02") and not may_look_back("RR-01 RR-01")


@pytest.mark.parametrize("game", ["recall", "shift"])
def test_a_phone_that_says_it_is_ready_does_not_speak_for_paper(game):
    ready = says("Ana", "keeper ready")
    table = on_phones(game, After("Write", ready) if game == "shift" else ready, phones=FakePhones("Ana"))
    assert "Anyone still writing?" not in table.said and "rest of the time" not in table.said


def test_a_guest_who_is_in_from_the_next_round_has_no_say_in_this_one():
    phones = FakePhones("Ana", "Ben")

    def joins():
        phones.people["Mo"] = Guest("id-Mo", "Mo", True)
        return Taps("Join the game", "Mo")

    table = on_phones("recall", joins, says("Mo", "keeper cancel this round"), phones=phones)
    assert "Welcome, Mo." in table.said and "Cancel this round" not in table.said


def test_the_shared_sheet_passes_on_when_its_scribe_leaves():
    phones = FakePhones("Ana", "Ben", "Cal")
    leaves = After("Write", says("Ana", "keeper, I am leaving now"))
    on_phones("shift", leaves, players="Ana,Ben,Cal", phones=phones, coop=True)
    assert any(isinstance(view, BlankSheet) for view in phones.handed["id-Ben"])


def test_a_new_name_carries_into_another_game():
    phones = FakePhones("Ana", "Ben")

    def renames():
        phones.people["Ana"] = replace(phones.people["Ana"], name="Annie")
        return Taps("Another game")

    table = on_phones("shift", renames, *map(Taps, ("Yes", "Shift Log")), START, phones=phones)
    assert [seat.name for seat in table.game.setup.seats] == ["Annie", "Ben"]


def test_the_laptop_takes_a_call_the_claims_and_the_verdict_with_real_cards():
    taps = ("Someone has called", "Ben", "Twos", "Left column", "Pass", "Yes", "It is good")
    table = play("memorandom", *map(Taps, taps), players="Ana,Ben", house={"tier": 2}, pages=True)
    assert totals(table) == {"Ana": 0, "Ben": 1} and "Ben: twos on the left column." in table.lines
