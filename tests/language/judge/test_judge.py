from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.games.recall import Ruling, Scene, SceneLine
from keeper.storage.vocabulary import generator_words
from tests.support.judging import DECK, judge, mark, marks

# The third card: silver button on fence, knitted hat beside pond, square cushion under tree,
# glass marble in flowerpot, striped towel over gate, feathered mask on path.
GARDEN = "RR-03"

RIGHT = {
    "equivalents": [
        "silvery button upon the fencing",
        "hand-knit beanie close to the pool",
        "plumed masks on the footpath",
    ],
    "shapes": [
        "Beneath the tree: one cushion, square.",
        "the gate had a towel with stripes slung over it",
        "I remember the pond because a knitted hat was next to it",
        "a flowerpot containing a marble made out of glass",
        "pick up the flowerpot and inside there's a glass marble",
        "the path had a feather mask on it",
        "the pond was next to a knitted hat",
        "a knitted hat by the edge of the pond",
        "towel w/ stripes over gate",
        "marble made by glass in flowerpot",
        "a square cushion on the ground under the tree",
        "a big blue square cushion under the old apple tree",
    ],
    "asides": [
        "ooh, erm, the silver button, wasn't it, on the fence, I reckon",
        "a knitted hat, like my brother's old scarf, beside the pond",
        "I'm not quick at these silver button on the fence",
        "square cushion under the tree, could be wrong, no joke",
        "I was going to say gold but a silver button on the fence",
    ],
    "corrections": [
        "a round, hang on, no, square cushion under the tree",
        "a silver coin on the fence, button I mean",
        "glass marble in the bucket, or rather the flowerpot",
        "square cushion by the tree, make that under",
        "a silver coin, not a coin, a button, on the fence",
        "not a cap on the wall but a knitted hat beside the pond",
    ],
    "spelling": [
        "silvur buton on the fense",
        "nittid hat besdie the pond",
        "skware cushun undr the tre",
        "glass marbel in the flour pot",
        "stripedtowel over the gait",
        "sliver button on the fence",
        "silver buuton on the fence",
    ],
    "typography": ["ＳＩＬＶＥＲ büttón\ton the “fence” 🙂", "Glass. Marble, in the, flower, pot."],
}
BORDERLINE = [
    "metal button on the fence",
    "knitted hat beside the lake",
    "stripy towel on top of the gate",
    "silver button, fence",
    "feathered mask path",
]
WRONG = {
    "missing parts": ["button on the fence", "a square cushion", "a striped whatsit over the gate"],
    "recombinations": [
        "silver marble in the flowerpot",
        "a button on the silver fence",
        "a square tree under the cushion",
        "a glass marble with a flowerpot in it",
        "a marble in the flowerpot beside some glass",
    ],
    "relations": [
        "silver button behind the fence",
        "silver button over the fence",
        "glass marble besdie the flowerpot",
        "square cushion on the wall by the tree",
    ],
    "other real words": [
        "silver mutton on the fence",
        "knitted hut beside the pond",
        "feathered mask on the bath",
    ],
    "alternatives": [
        "silver button or badge on the fence",
        "square cushion under/behind the tree",
        "knitted hat beside the pond, or else the veranda",
        "striped spotted towel over the gate",
        "silver button on the fence, might have been the sofa",
    ],
    "denials": [
        "the cushion under the tree was never square",
        "towel over the gate, no stripes",
        "an unfeathered mask on the path",
        "nobody left a knitted hat beside the pond",
        "I don't remember a silver button on the fence",
        "silver button on the fence, wait, it wasn't silver",
        "silver button on the fence, forget that",
    ],
    "corrections to something wrong": [
        "silver button on the fence, sorry, gold",
        "knitted hat beside the pond, no, the gazebo",
    ],
    "salads": [
        "silver knitted square button on the fence",
        "silver button on the gate path fence",
        "silver coin key nail button on the fence",
        "silver button and a spoon on the fence",
    ],
}


def cases(kinds):
    return [
        pytest.param(entry, id=f"{kind}: {entry}") for kind, entries in kinds.items() for entry in entries
    ]


@pytest.mark.parametrize("entry", cases(RIGHT))
def test_a_fair_paraphrase_is_right(entry):
    assert mark(GARDEN, entry).verdict == "right"


@pytest.mark.parametrize("entry", BORDERLINE)
def test_a_loose_wording_scores_as_borderline(entry):
    assert (mark(GARDEN, entry).verdict, mark(GARDEN, entry).points) == ("borderline", 1)


@pytest.mark.parametrize("entry", cases(WRONG))
def test_a_wrong_entry_earns_nothing(entry):
    assert mark(GARDEN, entry).verdict == "wrong"


@pytest.mark.parametrize(
    ("entry", "reason", "near"),
    [
        ("silver button on the roof", "right button, but it was on the fence", 0),
        ("cushion under the tree", "right cushion, but the detail is missing: it was square", 2),
        ("knitted sock by the pond", "right place, but it was the knitted hat", 1),
        ("a rubber duck in the sink", "nothing like that was on the card", None),
        ("um, pass", "no answer was given", None),
        ("metal button on the fence", "metal is close to silver", None),
        ("silver button on the fence " * 40, "it is over a thousand characters long", None),
    ],
)
def test_the_reason_names_what_failed(entry, reason, near):
    assert (mark(GARDEN, entry).reason, mark(GARDEN, entry).near) == (reason, near)


def test_a_word_of_another_line_is_never_an_equivalent():
    assert mark("RR-15", "spotted plate under the seat").points == 1
    assert mark("RR-08", "spotted suitcase under the seat").points == 0


def test_links_do_not_chain():
    assert "cup" in judge().equivalents_of("mug") and "goblet" in judge().equivalents_of("cup")
    assert mark("RR-19", "copper goblet under the bench").points == 0


def test_surroundings_can_be_the_place_itself():
    assert mark("RR-21", "spotted cup under the step").points == 0
    assert mark("RR-05", "the floor had a fringed blanket on it").verdict == "right"


def test_a_compound_does_not_swallow_the_detail():
    assert (
        mark("RR-13", "pine feather by the teapot").points
        == mark("RR-21", "pine apple in the pot").points
        == 1
    )


def test_a_line_pays_once_and_to_its_clearest_entry():
    sheet = marks(
        GARDEN, "metal button on the fence", "silver button on the fence", "on the fence, a silver button"
    )
    assert [each.points for each in sheet] == [0, 1, 0]
    assert sheet[2].reason == "that line has already scored"


def test_only_the_first_six_entries_count():
    sheet = marks(GARDEN, *[""] * 6, "silver button on the fence")
    assert (sheet[6].points, sheet[6].reason) == (0, "only the first six entries count")


def test_a_ruling_covers_the_wording_in_any_shape_and_on_that_card_only():
    allowed = [Ruling(GARDEN, "silver coin on the fence", 0)]
    assert mark(GARDEN, "Um, on top of the fence was a coin made of silver.", allowed).line == 0
    assert mark(GARDEN, "silver coin under the fence", allowed).points == 0
    assert mark("RR-04", "silver coin on the fence", allowed).points == 0


def test_a_ruling_on_a_strange_word_needs_that_word():
    allowed = [Ruling(GARDEN, "an argent button on the fence", 0)]
    assert mark(GARDEN, "the button on the fence was argent", allowed).points == 1
    assert mark(GARDEN, "a button on the fence", allowed).points == 0


def test_the_later_ruling_stands():
    allow, refuse = (
        Ruling(GARDEN, "metal button on the fence", 0),
        Ruling(GARDEN, "a metal button on a fence", None),
    )
    assert mark(GARDEN, "metal button on fence", [allow, refuse]).points == 0
    assert mark(GARDEN, "metal button on fence", [refuse, allow]).verdict == "right"
    assert mark(GARDEN, "silver button on fence", [refuse]).points == 1


HOME = Scene(
    "MY-1",
    (
        SceneLine("bright red", "fire engine", "in front of", "Grandma's dresser", place_article=""),
        SceneLine("hand-painted", "cup of tea", "next to", "bed", place_article="my"),
        SceneLine("muddy", "wellies", "at", "back door", article=""),
        SceneLine("gravelly", "saw", "above", "well"),
        SceneLine("crème", "couch", "between", "Mr. Lee’s sheds", place_article=""),
    ),
)


@pytest.mark.parametrize(
    ("entry", "verdict"),
    [
        *[(str(line), "right") for line in HOME.lines],
        ("brite red fire enjin in front of grandmas dresser", "right"),
        ("creme settee between mr lees sheds", "right"),
        ("by the bed, a hand painted cup of tea", "right"),
        ("bright red fire engine in front of Grandma's sideboard", "borderline"),
        ("a red fire engine in front of the dresser", "borderline"),
        ("bright red fire engine behind Grandma's dresser", "wrong"),
    ],
)
def test_a_users_card_may_have_names_and_long_parts(entry, verdict):
    assert judge().mark_sheet(HOME, [entry])[0].verdict == verdict


def test_the_table_covers_the_generators_words():
    assert [word for words in generator_words().values() for word in words if not judge().knows(word)] == []


def test_every_line_is_right_on_its_card():
    for scene in DECK.scenes:
        sheet = judge().mark_sheet(scene, [str(line) for line in scene.lines])
        assert [(each.verdict, each.line) for each in sheet] == [("right", at) for at in range(6)]


def test_taking_any_part_from_another_line_never_scores():
    mixed = [
        (scene.code, str(replace(line, **{part: getattr(other, part)})))
        for scene in DECK.scenes
        for line in scene.lines
        for other in scene.lines
        for part in ("detail", "object", "place")
        if other != line
    ]
    assert [case for case in mixed if mark(*case).points] == []


def test_only_the_same_relation_or_on_for_over_scores():
    meaning = {"inside": "in", "beside": "by", "beneath": "under"}
    for scene in DECK.scenes:
        for line in scene.lines:
            for said in ("in", "by", "under", "on", "over", "behind"):
                fair = said == meaning.get(line.relation, line.relation) or (line.relation, said) == (
                    "over",
                    "on",
                )
                assert mark(scene.code, str(replace(line, relation=said))).points == fair


ENTRIES = [*RIGHT["shapes"], *BORDERLINE, *WRONG["recombinations"], ""]
WORDS = sorted(
    {word for kinds in (RIGHT, WRONG) for each in kinds.values() for word in " ".join(each).split()}
)


@given(st.lists(st.sampled_from(ENTRIES), max_size=6), st.randoms())
@settings(max_examples=25)
def test_order_within_the_first_six_does_not_matter(entries, chance):
    shuffled = chance.sample(entries, len(entries))
    assert {each.line for each in marks(GARDEN, *entries)} - {None} == {
        each.line for each in marks(GARDEN, *shuffled)
    } - {None}


@given(st.text(st.characters()) | st.lists(st.sampled_from(WORDS), max_size=15).map(" ".join))
@settings(max_examples=200)
def test_any_text_gets_a_verdict_with_a_printable_reason(text):
    judged = mark(GARDEN, text, [Ruling(GARDEN, text[::2], None)])
    assert judged.entry == text
    assert judged.reason.isprintable() and judged.reason
    assert (judged.line is None) == (judged.verdict == "wrong")
