"""Judging lines as people write them."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.games.deck import Deck
from keeper.games.recall import Ruling, Scene, SceneLine
from keeper.host.kit import make_judge
from keeper.language.dictation.scenes import scene_sheet
from keeper.language.dictation.turn import Piece, Turn
from keeper.storage.deck_files.sentences import line_from_sentence

OTHERS = ("A brass bell behind the clock", "A straw hat in the wheelbarrow")


@cache
def judged(*cards):
    scenes = tuple(
        Scene(f"OURS-{number}", tuple(map(line_from_sentence, (line, *OTHERS))))
        for number, line in enumerate(cards, 1)
    )
    return make_judge(Deck("Ours", scenes)), scenes


def verdict(line, answer):
    judge, (scene,) = judged(line)
    return judge.mark_sheet(scene, [answer])[0].verdict.value


CASES = {
    "There is a black spaniel dozing on the hearthrug": {
        "right": [
            "black spaniel on the hearthrug",
            "on the hearthrug there was a spaniel, a black one",
            "um, a brown, no, black spanniel lying on the hearthrug",
        ],
        "borderline": ["a black dog on the hearthrug", "black spaniel, hearthrug"],
        "wrong": [
            "a spaniel on the hearthrug",
            "a black poodle on the hearthrug",
            "a black spaniel",
            "a black spaniel under the hearthrug",
            "a black or brown spaniel on the hearthrug",
            "the black spaniel wasn't on the hearthrug",
            "a hearthrug on the black spaniel",
            "a black spaniel and a bell on the hearthrug",
            "two black spaniels on the hearthrug",
        ],
    },
    "Twenty-four iced buns are on the counter": {
        "right": ["24 iced buns on the counter", "two dozen iced buns on the counter"],
        "borderline": ["iced buns on the counter", "24 buns on the counter"],
        "wrong": ["25 iced buns on the counter", "twenty iced buns on the counter", "buns on the counter"],
    },
    "A big round tin of treacle toffee is under the stairs": {
        "borderline": ["treacle toffee under the stairs", "a lovely big tin of toffee under the stairs"],
        "wrong": ["a tin of toffee under the stairs", "a big square tin of toffee under the stairs"],
    },
    "A long grey coat, still wet, is on the left hook": {
        "borderline": [
            "a wet coat on the hook",
            "grey coat on the left hook",
            "a long woollen coat on the hook",
        ],
        "wrong": ["a long navy coat on the hook", "a long grey coat on the right hook"],
    },
    "Dad has a toy monkey on his shoulder": {
        "right": ["a toy monkey on Dad's shoulder"],
        "borderline": ["toy monkey on his shoulder"],
        "wrong": ["a toy monkey on Tom's shoulder"],
    },
    "A €10 ticket is between the teapot and the clock": {
        "right": ["a ten euro ticket between the teapot and the clock"],
        "wrong": [
            "a ten pound ticket between the teapot and the clock",
            "a euro ticket between the teapot and the clock",
            "a €10 ticket between the jug and the clock",
        ],
    },
    "A painting of Edward VII is over the piano": {
        "right": ["a painting of Edward the seventh over the piano"],
        "wrong": ["a painting of Edward the first over the piano"],
    },
    "A diary from 1972 in Mr Okafor's desk": {
        "right": ["a nineteen seventy-two diary in Mr Okafor's desk"],
        "borderline": ["a 1972 diary in the desk"],
        "wrong": ["a 1982 diary in Mr Okafor's desk", "a 1972 diary in Mr Oliver's desk"],
    },
    "Gran has left her purse on the back of the pew": {
        "right": ["Gran's purse on the pew"],
        "borderline": ["Nana's purse over the back of the pew"],
        "wrong": ["Grandad's purse on the pew", "Mum has left her purse on the pew", "a purse on the pew"],
    },
    "A glass of warm milk to the left of the front door": {
        "right": ["left of the front door, a glass of warm milk"],
        "borderline": ["warm milk by the front door"],
        "wrong": [
            "a jug of warm milk by the front door",
            "warm milk to the right of the front door",
            "warm milk by the back door",
            "a glass of cold milk by the front door",
        ],
    },
    "A size 9 | wellington | in the 3rd locker": {
        "right": ["size nine wellington in the third locker"],
        "wrong": ["size 8 wellington in the 3rd locker", "size 9 wellington in the second locker"],
    },
    "A five-sided box on the step": {
        "right": ["5 sided box on the step"],
        "wrong": ["six-sided box on the step"],
    },
    "Three tall lilies stand at the top of the steps": {
        "right": ["3 tall lilies at the top of the steps"],
        "wrong": [
            "one tall lily at the top of the steps",
            "three tall lilies at the foot of the steps",
            "three lilies at the top of the steps, not tall mind",
        ],
    },
    "There is a small wicker basket by the elm tree": {
        "wrong": ["a small wire basket by the elm tree", "a small wicker basket by the oak tree"]
    },
    "A dented tin on the step": {"wrong": ["a dent-free tin on the step", "a non-dented tin on the step"]},
    "A lump-free | custard | on the hob": {
        "right": ["lump free custard on the hob"],
        "wrong": ["lumpy custard on the hob"],
    },
    "A brown donkey tied to the fence": {
        "right": ["brown donkey tethered to the fence"],
        "borderline": ["brown donkey by the fence"],
        "wrong": ["brown pony tied to the fence"],
    },
    "A sideboard in the hall": {
        "borderline": ["a credenza in the hall"],
        "wrong": ["a wardrobe in the hall"],
    },
    "A teapot with no lid on the tray": {
        "right": ["teapot with no lid on the tray"],
        "wrong": ["teapot on the tray"],
    },
    "Saoirse's [say Seersha] comb on the bed": {"right": ["Seersha's comb on the bed"]},
}


@pytest.mark.parametrize(
    ("line", "expected", "answer"),
    [
        (line, name, each)
        for line, cases in CASES.items()
        for name, answers in cases.items()
        for each in answers
    ],
)
def test_an_answer_gets_a_fair_verdict(line, expected, answer):
    assert verdict(line, answer) == expected


def test_a_verb_that_an_earlier_import_left_in_the_object_is_not_needed():
    scene = Scene("OURS-1", (SceneLine("green", "parrot asleep", "in", "cage"),))
    assert make_judge(Deck("Ours", (scene,))).mark_sheet(scene, ["green parrot in the cage"])[0].points == 1


OPENINGS = ("A", "There is a", "Seven", "Aunt Bea's", "Her", "A pair of", "A tray of", "Some", "One")
DETAILS = ("", "left", "second", "well-worn", "red and blue", "non-slip", "1930s", "pretty", "still", "maybe")
THINGS = ("can", "saw", "watering can", "pass", "top hat", "zither", "record player", "ring", "answer book")
PLACES = (
    "on the well",
    "hanging from her arm",
    "at the back of the no-entry sign",
    "by platform nine",
    "in the last box",
)


@settings(max_examples=20)
@given(st.tuples(*map(st.sampled_from, (OPENINGS, DETAILS, THINGS, PLACES))))
def test_a_line_always_scores_for_itself(parts):
    judge, (scene,) = judged(" ".join(filter(None, parts)))
    assert [mark.line for mark in judge.mark_sheet(scene, list(map(str, scene.lines)))] == [0, 1, 2]


def test_lines_that_are_dictated_one_by_one_all_score():
    lines = [*list(CASES)[:5], "Somebody has put a red sock in the urn", "My slippers are under the bed"]
    lines += ["The vicar has left his cap on the organ", "On the porch of the inn is a sleepy hound"]
    lines += ["Winifred keeps her best thimble in the tin"]
    judge, scenes = judged(*lines)
    sheet = scene_sheet(Turn(pieces=tuple(Piece(str(scene.lines[0])) for scene in scenes)), judge).answers
    assert len(sheet) == len(scenes), sheet
    missed = [
        entry
        for scene, entry in zip(scenes, sheet, strict=True)
        if not judge.mark_sheet(scene, [entry])[0].points
    ]
    assert missed == []


def test_a_word_that_the_table_allows_on_one_card_stands_in_on_the_others():
    judge, (first, second) = judged("A wooden spurtle in the jug", "There is a burnt spurtle on the hob")
    allowed = Ruling(first.code, "wooden stirrer in the jug", 0)
    refused = Ruling(second.code, "burnt stirrer on the hob", None)

    def points(answer, *rulings):
        return judge.mark_sheet(second, [answer], rulings)[0].points

    assert points("a burnt stirrer on the hob") == 0
    assert points("a burnt stirrer on the hob", allowed) == 1
    assert (
        points("a burnt stirrer on the mat", allowed)
        == points("burnt stirrer on the hob", allowed, refused)
        == 0
    )


def test_what_an_answer_leaves_out_is_given_in_the_writers_own_words():
    judge, (scene,) = judged("Aunt Flo's two green pears are on the back seat of the Morris")
    (mark,) = judge.mark_sheet(scene, ["green pears on the back seat"])
    assert mark.reason == 'it leaves out "Aunt Flo\'s two" and "Morris"'
