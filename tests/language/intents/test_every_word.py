"""A reading may not leave over a word that could change it."""

from dataclasses import replace

import pytest

from keeper.language.intents import question as questions
from keeper.tables.understanding import interpreter
from tests.support.meaning import intent_of, name_of, sheet_question


def at_scores(said, players=("Ana", "Ben", "Cal")):
    return interpreter().understand(said, replace(questions.scores(0, 6), players=players))


@pytest.mark.parametrize(
    ("said", "scores"),
    [
        ("nothing wrong", {0: 6}), ("not one mistake", {0: 6}), ("didn't drop a point", {0: 6}),
        ("every single one wrong", {0: 0}), ("I missed the whole lot", {0: 0}),
        ("two short of full marks", {0: 4}), ("all wrong bar two", {0: 2}),
        ("everything but the last one", {0: 5}),
        ("nobody got anything", {0: 0, 1: 0, 2: 0}), ("none of us dropped any", {0: 6, 1: 6, 2: 6}),
        ("three apiece", {0: 3, 1: 3, 2: 3}), ("one, but it was five in round two", {0: 1}),
    ],
)  # fmt: skip
def test_a_count_of_faults_is_not_a_count_of_points(said, scores):
    assert dict(at_scores(said).intent.scores) == scores


@pytest.mark.parametrize(
    "said",
    ["nobody got five", "I had that one too", "three or four", "fewer than three", "put Morgan down for six"],
)
def test_a_number_that_is_no_score_is_not_recorded(said):
    assert at_scores(said).intent is None


def test_a_stranger_s_score_is_asked_about():
    meaning = at_scores("Morgan got five")
    assert meaning.intent is None and "Morgan" in meaning.query


@pytest.mark.parametrize(
    ("said", "players", "scores"),
    [
        ("Jon got two", ("Ana", "John"), {1: 2}),
        ("Steven had five", ("Ana", "Stephen"), {1: 5}),
        ("mark me down for two", ("Ana", "Mark"), {0: 2}),
        ("Shawn missed one", ("Ana", "Sean"), {1: 5}),
        ("two, and worth a penny", ("Ana", "Penny"), {0: 2}),
        ("we all got two except Ben, who got six", ("Ana", "Ben"), {0: 2, 1: 6}),
        ("Mark got two", ("Ana", "Mark"), {1: 2}),
    ],
)
def test_a_name_matches_by_sound_and_an_ordinary_word_is_no_name(said, players, scores):
    assert dict(at_scores(said, players).intent.scores) == scores


@pytest.mark.parametrize("said", ["nearly all of it is right", "I'm sorry?", "good, apart from the end"])
def test_less_than_a_whole_yes_does_not_lock_a_sheet(said):
    assert name_of(said, sheet_question(["a red hat on the bed"], read_back=True)) != "yes"


def test_an_exception_keeps_the_sheets_open():
    assert name_of("we're all finished except Dee", questions.yes_no(topic="still-busy")) != "no"


@pytest.mark.parametrize(
    ("topic", "yes", "no"),
    [
        ("stopping", "let's stop now", "please don't stop"),
        ("void", "scrap it", "keep the round"),
        ("leaving", "she's going home", "she's staying put"),
        ("same-players", "same crew as last time", "new players tonight"),
        ("joining", "deal Robin in", "leave Robin out"),
    ],
)
def test_a_question_has_its_own_words_for_each_side(topic, yes, no):
    question = questions.yes_no(topic=topic)
    assert [name_of(said, question) for said in (yes, no)] == ["yes", "no"]


@pytest.mark.parametrize(
    "said",
    [
        "Cal isn't leaving",
        "don't pause",
        "no need to go any faster",
        "Dee doesn't need to sit out",
        "quit, oh never mind",
        "skip this round, wait, no",
        "you mustn't end the game",
    ],
)
def test_a_request_that_is_denied_is_not_made(said):
    assert name_of(f"keeper, {said}") in (None, "hold-off")


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("don't read so fast", "slower"),
        ("why don't you repeat that", "repeat"),
        ("Cal's not playing anymore", "leave"),
    ],
)
def test_a_negation_may_be_part_of_the_request(said, name):
    assert name_of(f"keeper, {said}") == name


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("quieter and faster please", [("quieter", ()), ("faster", ())]),
        ("tell us the scores, then pause", [("score", ()), ("pause", ())]),
        ("give Cal and Dee another point", [("change-score", (2,)), ("change-score", (3,))]),
    ],
)
def test_several_requests_come_in_order(said, asked):
    intent = intent_of(f"keeper, {said}")
    assert [(each.name, each.players) for each in (intent, *intent.also)] == asked
