"""The practice round, short answers about the rules, and what a newcomer is told of."""

import re
from dataclasses import replace

import pytest

from keeper.games.memorandom_house import House
from keeper.games.setup import Access, Seat, Setup
from keeper.host.games import GAMES
from keeper.language.intents.guessing import examples_of
from keeper.storage.settings import Settings
from tests.support.memorandom import called_by, game
from tests.support.recall import DONE, SCARF, solo
from tests.support.table import After, play, totals, typed

TOPICS = sorted({label for _, label in examples_of("rules")} - {"other"})


def test_whoever_wants_the_rules_is_offered_a_round_that_does_not_count():
    yes = After("practice round first?", "yes")
    table = play(None, "recall", "solo", "yes", yes, "a red hat on the bed", *DONE)
    lesson, first = table.game.rounds
    assert len(lesson.card.lines) == 3 and lesson.practice and first.turn.number == 1
    assert "Now give them back" in table.said
    assert not table.game.scored_rounds and Settings().used_cards == {first.card.code}


def test_a_typed_yes_still_gets_the_rules_and_then_round_one():
    table = play(
        "recall", After("explain the rules", typed("yes")), SCARF, *DONE, players="Ana", cards="RR-01"
    )
    assert totals(table) == {"Ana": 1}


def test_shift_log_is_practised_with_two_swaps_and_keeper_reads_even_for_human_readers():
    table = play("shift", "3", players="Ana,Ben,Cal", dictating=(), human_reader=True, practice=True)
    assert table.said.count("Swap shelves") == 2 and "Round 1 of 3." in table.lines[-2]


def test_memorandom_has_each_move_tried_once():
    steps = ("keeper, done", "keeper, shuffle", "keeper, done", *called_by("Ana", "no"))
    table = play("memorandom", *steps, players="Ana,Ben", house={"tier": 1}, practice=True)
    assert re.findall(r"(\w+): Try a (\w+)", table.said) == [
        ("Ben", "Sneak"),
        ("Ana", "Shuffle"),
        ("Ben", "Swap"),
    ]
    assert totals(table) == {"Ana": 0, "Ben": 0} and "Round 1 of 5." in table.lines


def test_printed_cards_can_be_asked_for_before_round_one():
    assert play(None, "recall", "three", "we'll read them ourselves", "no").game.setup.human_reader


@pytest.mark.parametrize(
    ("asked", "house", "answer"),
    [
        ("what's a Sneak again", {}, "look in secret at up to two"),
        ("how many swaps do I get", {"scaled_limits": True}, "three Swaps"),
        ("what does the wild card do", {"wilds": False}, "without wilds"),
        ("can I look at my own cards", {"face_up": True}, "face up"),
        ("what counts as a set", {"tier": 3}, "both of your cards"),
    ],
)
def test_an_answer_follows_the_house_rules(asked, house, answer):
    assert answer in game(f"keeper, {asked}", **house).lines[-1]


def test_a_rule_can_be_asked_about_at_any_time_and_play_goes_on():
    table = solo(SCARF, "keeper, does spelling matter", *DONE, "keeper, are notes allowed")
    assert "Spelling and grammar don't matter" in table.said and "No notes" in table.said
    assert totals(table) == {"Ana": 1}
    assert play(None, "keeper, what's a Sneak").lines[-2].startswith("In MemoRandom: In a Sneak")


def test_a_rule_of_another_game_is_not_made_up():
    assert "I have no rule about that in this game." in solo("keeper, what's a Sneak").said


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("unusual", [False, True])
def test_every_answer_is_a_sentence_or_two(kind, unusual):
    setup = Setup(kind.name, (Seat("Ana"), Seat("Ben")), 2)
    if unusual:
        house = {name: True for name in House().saved() if name != "tier"}
        setup = replace(setup, coop=True, human_reader=True, access=Access(notes=True), house=house)
    answers = list(filter(None, (kind.rule_book(setup).answer([topic]) for topic in TOPICS)))
    assert len(answers) > 20 and all(
        answer.count(". ") < 2 and len(answer.split()) < 40 for answer in answers
    )


def test_every_kind_of_question_has_an_answer_in_some_game():
    books = [kind.rule_book(Setup(kind.name, (Seat("Ana"), Seat("Ben")), 2)) for kind in GAMES]
    assert [topic for topic in TOPICS if not any(book.answer([topic]) for book in books)] == []


@pytest.mark.parametrize(
    ("asked", "answer"),
    [("is it all right to sketch them", "A sketch is fine"), ("does a tie count", "nobody to tie with")],
)
def test_a_question_is_told_from_a_queried_answer(asked, answer):
    assert answer in solo(SCARF, *DONE, f"keeper, {asked}").said


def test_not_knowing_the_rules_is_not_a_blank_row():
    table = play(
        "shift", "cup leaf bell key star", "keeper, sorry, we don't know the rules of this game", players="1"
    )
    assert "blank" not in table.said
