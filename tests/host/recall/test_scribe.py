"""keeper as the scribe for a group that plays together."""

import pytest

from keeper.games.setup import GENTLE, Access
from keeper.host.table import Said
from tests.support.recall import BUCKET, CROWN, DONE, SCARF, WHOLE_CARD, sheet
from tests.support.table import SILENCE, FakePhones, mumbled, play, resume, totals

HAT, KITE = "a red hat on the bed", "a purple kite on the roof"


def together(*replies, **choices):
    seating = {"players": "Edith,Stan,Doris", "coop": True, "cards": "RR-01", "access": GENTLE}
    return play("recall", *replies, **seating | choices)


def offers(*memories):
    return [step for memory in memories for step in (memory, SILENCE)]


def test_what_each_offers_is_kept_and_nobody_has_to_say_next():
    table = together(*offers(SCARF, BUCKET, CROWN), *DONE)
    assert sheet(table) == [SCARF, BUCKET, CROWN] and totals(table) == {"The table": 3}
    assert table.silence_before("Covered.") == 10


def test_a_wrong_memory_is_thanked_like_a_right_one():
    right, wrong = (together(*offers(memory, BUCKET, CROWN)) for memory in (SCARF, HAT))
    assert right.between("remember?", "Stan?").strip() == f"Thank you. {SCARF.capitalize()}."
    assert wrong.between("remember?", "Stan?").strip() == f"Thank you. {HAT.capitalize()}."


def test_every_offer_gets_an_answer():
    table = together(*offers(SCARF, SCARF, "oh, we had some lovely holidays"))
    assert "Thank you. We have that one. Doris? Thank you. I've nothing to write down" in table.said


def test_outside_the_gentle_game_people_talk_freely():
    talk = ["there was a scarf", "on the stairs", "a spotty one", "no, striped", "yes, striped", BUCKET]
    table = together(*talk, "I think that's our lot", "yes", access=Access())
    assert "Edith" not in table.between("Covered.", "I heard") and totals(table) == {"The table": 2}


def test_a_slow_speaker_gets_longer_in_the_middle_of_a_memory_than_after_it():
    table = together("there was a scarf", "stripy", "on the stairs", SILENCE, "keeper, take answers", *DONE)
    waits = [seconds for kind, what in table.events if kind == "listen" and (seconds := what[1])]
    assert min(waits[1:3]) > 9 > waits[3] and totals(table) == {"The table": 1}


def test_whoever_has_nothing_is_passed_over_kindly():
    table = together(SILENCE, SILENCE, "I can't remember any", "no idea", SCARF, *DONE)
    assert table.said.count("That's all right.") == 3 and table.said.count("Take your time.") == 1


@pytest.mark.parametrize(
    ("second", "entries", "points"),
    [
        ("a striped scarf on the stairs", 1, 1),
        ("the scarf", 1, 1),
        ("a spotted scarf on the stairs", 2, 1),
        ("a striped scarf under the stairs", 2, 1),
    ],
)
def test_repeats_are_merged_and_disagreements_are_not(second, entries, points):
    table = together(*offers(SCARF, second), "keeper, take answers", *DONE)
    assert (len(sheet(table)), totals(table)) == (entries, {"The table": points})


def test_two_halves_of_a_memory_make_one():
    table = together(*offers("a dented bucket", "a bucket by the door"), "keeper, take answers", *DONE)
    assert len(sheet(table)) == 1 and totals(table) == {"The table": 1}


def test_their_discussion_neither_litters_the_sheet_nor_locks_it():
    table = together(*offers(SCARF, BUCKET, CROWN), "a mug", "yes", mumbled(), WHOLE_CARD[3], *DONE)
    assert len(sheet(table)) == 4 and totals(table) == {"The table": 4}


@pytest.mark.parametrize("choice", [["one and two"], ["the hat one", "drop the kite"], ["keep the last six"]])
def test_with_more_than_six_the_group_chooses(choice):
    table = together(*offers(HAT, KITE, SCARF), *WHOLE_CARD, "keeper, finished", *choice, "yes")
    assert "That is eight, and the sheet holds six." in table.said and totals(table) == {"The table": 6}


def test_memories_can_be_sent_from_phones():
    sent = [Said(text, guest=f"id-{name}") for name, text in (("Edith", SCARF), ("Stan", BUCKET))]
    last = [Said(text, guest="id-Stan") for text in DONE]
    table = together("no", *offers(*sent), *last, players="Edith,Stan", phones=FakePhones("Edith", "Stan"))
    assert totals(table) == {"The table": 2}


def test_a_crash_loses_no_memory_and_nobody_their_turn():
    together(*offers(SCARF))
    table = resume(*offers(BUCKET, CROWN), *DONE)
    assert "Edith" not in table.said and totals(table) == {"The table": 3}


def test_nobody_who_has_gone_is_asked_for_a_memory():
    table = together("keeper, Doris has to leave", "she's gone home", *offers(SCARF), *DONE)
    assert "Doris?" not in table.lines and totals(table) == {"The table": 1}


def test_a_next_that_crosses_with_keeper_moving_on_costs_nobody_a_turn():
    table = together(SCARF, SILENCE, "keeper, next", BUCKET, "keeper, next", "keeper, next", *DONE)
    assert "Stan? Yes, it's Stan now. Thank you." in table.said and "Doris? That's all right." in table.said


def test_a_piece_that_comes_late_joins_the_memory_before():
    table = together(
        *offers("a crown on the bench", "it was made of paper"), SILENCE, "keeper, take answers", *DONE
    )
    assert totals(table) == {"The table": 1} and len(sheet(table)) == 1


def test_a_latecomer_joins_a_shared_sheet_at_once():
    table = together("keeper, can Gran join", *offers(SCARF, BUCKET, CROWN), *DONE)
    assert "You're in now." in table.said and table.game.attendees == [0, 1, 2, 3]


def test_the_card_can_be_asked_for_again_while_memories_are_shared():
    assert "The card is covered." in together("keeper, read the card again, Stan didn't hear").said
