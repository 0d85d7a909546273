"""Whole turns as text. A slash is a pause."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.language.dictation.scenes import scene_sheet
from keeper.language.dictation.turn import READ_BACK, Ending, Piece, Turn, ending_of
from tests.support.judging import DECK, judge, marks

KITE, CLOWN, MUG = "a kite on the roof", "a paper clown on the beach", "a blue mug by the floor"
SHEET = (KITE, CLOWN, MUG)


def sheet(turn, written=(), read_back=False, direct=False, **how):
    pieces = [READ_BACK] * read_back + [Piece(text, direct) for text in turn.split(" / ")]
    return scene_sheet(Turn(tuple(written), tuple(pieces), **how), judge())


def written(turn, *arguments, **how):
    return " | ".join(sheet(turn, *arguments, **how).answers)


def points(turn, card="RR-03", **how):
    return [each.points for each in marks(card, *sheet(turn, **how).answers)]


@pytest.mark.parametrize(
    ("turn", "entries"),
    [
        (
            "well, I remember a hat / knitted / like my brother's / beside the pond",
            "a knitted hat beside the pond",
        ),
        ("a square cushion under the / tree", "a square cushion under the tree"),
        ("in the flowerpot / oh, what was it / a marble / made of glass", "a glass marble in the flowerpot"),
        ("a silver coin on the fence / no, I mean button", "a silver button on the fence"),
        ("a square cushion by the tree / no / under the tree", "a square cushion under the tree"),
        ("Um, a red, er, hat on on the the bed", "red hat on the bed"),
        ("a b-b-bucket by the door", "a bucket by the door"),
        ("a red hat, a red hat on the bed", "a red hat on the bed"),
        ("the kettle had a bent fork next to it", "a bent fork next to the kettle"),
        ("something on the path / a mask / a feathered one", "a feathered mask on the path"),
        ("a gold ring in the box / the ring wasn't gold, it was wooden", "a wooden ring in the box"),
        ("a no parking sign on the gate", "a no parking sign on the gate"),
        (
            "a drum / on the chair / an apple, wooden / that was in the pot",
            "a drum on the chair | a wooden apple in the pot",
        ),
        ("a fan / and by the door / a postcard", "a fan | a postcard by the door"),
        (
            "a towel on the gate / a mask on the path / oh, the towel was striped",
            "a striped towel on the gate | a mask on the path",
        ),
        (
            "a glove under the ladder / a shell on the ladder, no sorry, on the trunk",
            "a glove under the ladder | a shell on the trunk",
        ),
        (
            "a glove under the ladder / a shell on the ladder, no, I mean / on the trunk",
            "a glove under the ladder | a shell on the trunk",
        ),
        (
            "a bell in the shoe / what about the scarf? / a crown on the bench",
            "a bell in the shoe | a crown on the bench",
        ),
        ("a bell in the shoe / Meg, there's a wet coat in the porch", "a bell in the shoe"),
        ("a bell in the shoe / a duck / in the bath / scratch that", "a bell in the shoe"),
        ("a bell in the shoe / oh wait, a crown on the bench", "a bell in the shoe | a crown on the bench"),
        ("a bell in the shoe / under the sink / no, it's gone", "a bell in the shoe"),
        (
            "a bell on the bench / a crown in the shoe / other way round",
            "a bell in the shoe | a crown on the bench",
        ),
    ],
)
def test_a_turn_is_written_as_a_scribe_would_write_it(turn, entries):
    assert written(turn) == entries


def test_those_who_share_a_sheet_finish_and_correct_each_other():
    turn = (
        "a button / on the fence / yes, on the fence / gold / no, silver / a mask on the gate / no, the path"
    )
    assert written(turn, together=True) == "a silver button on the fence | a mask on the path"


def test_in_a_gentle_game_a_memory_counts_inside_a_story():
    story = "my mother had one, she kept it for best, your knitted hat by the pond"
    assert points(story, gentle=True) == [1]


@pytest.mark.parametrize(
    "breath",
    [
        "silver button on the fence a towel with stripes on it over the gate and a glass marble in the pot",
        "On the fence, a silver button. By the pond, a knitted hat. On the path, a feathered mask.",
        "button on the fence, silver, hat by the pond, knitted, cushion under the tree, square",
        "the flowerpot had a glass marble in it, the hat by the pond was knitted, feather mask on the path",
    ],
)
def test_one_breath_can_hold_several_entries(breath):
    assert points(breath) == [1, 1, 1]


def test_every_card_read_in_one_breath_comes_apart_into_its_lines():
    for scene in DECK.scenes:
        lines = tuple(str(line).lower().rstrip(".") for line in scene.lines)
        assert sheet(" ".join(lines)).answers == lines


@pytest.mark.parametrize(
    "turn", ["a silver button or a coin on the fence", "a silver or gold button on the fence"]
)
def test_a_hedge_is_written_down_and_earns_nothing(turn):
    assert points(turn) == [0]


@pytest.mark.parametrize("entry", ["silvur buton on the fense", "silvur buton onn teh fense"])
def test_what_is_typed_with_slips_reaches_the_judge(entry):
    assert points(entry, direct=True) == [1]


@pytest.mark.parametrize("read_back", [False, True])
@pytest.mark.parametrize(
    ("said", "entries"),
    [
        ("door, not floor", (KITE, CLOWN, "a blue mug by the door")),
        ("not clown, crown", (KITE, "a paper crown on the beach", MUG)),
        ("you wrote beach but I said bench", (KITE, "a paper clown on the bench", MUG)),
        ("number two, it's bench not beach", (KITE, "a paper clown on the bench", MUG)),
        ("swap blue for orange", (KITE, CLOWN, "an orange mug by the floor")),
        ("oh, and the kite was purple", ("a purple kite on the roof", CLOWN, MUG)),
        ("the mug was under the floor, not by it", (KITE, CLOWN, "a blue mug under the floor")),
        ("sorry, the kite was on the shed", ("a kite on the shed", CLOWN, MUG)),
        ("change one to a wooden duck in the bin", ("a wooden duck in the bin", CLOWN, MUG)),
        ("switch clown to crown", (KITE, "a paper crown on the beach", MUG)),
        (
            "crown, not clown, and the mug was green",
            (KITE, "a paper crown on the beach", "a green mug by the floor"),
        ),
        ("I jotted down a red hat in the bin", (*SHEET, "a red hat in the bin")),
        ("I think there was a red hat on the bed", (*SHEET, "a red hat on the bed")),
        ("cross out the kite one", (CLOWN, MUG)),
        ("take the second one off", (KITE, MUG)),
        ("get rid of the mug and the kite", (CLOWN,)),
        ("delete two and three", (KITE,)),
        ("there wasn't a mug", (KITE, CLOWN)),
        ("scratch that", (KITE, CLOWN)),
        ("remove the kite / no, put the kite back", SHEET),
        ("let's start the list again", ()),
        ("no, hang on to it, keep the mug", SHEET),
        ("don't take the kite off", SHEET),
        ("Joan, can you pass the blue mug on the side", SHEET),
        ("my grandad used to fly a kite on the beach at Filey", SHEET),
        ("take your plate off the floor", SHEET),
        ("who left the front door open", SHEET),
    ],
)
def test_what_a_remark_does_to_a_sheet(said, entries, read_back):
    assert sheet(said, SHEET, read_back).answers == entries


def test_a_word_that_sounds_alike_mends_an_entry_only_at_the_read_back():
    again = "a paper crown on the beach"
    assert sheet(again, SHEET, read_back=True).answers == (KITE, again, MUG)
    assert sheet(again, SHEET).answers == (*SHEET, again)


def test_numbers_hold_until_the_next_read_back():
    assert sheet("remove one / remove two", SHEET, read_back=True).entries == ("", "", MUG)


def test_what_is_called_wrong_or_asked_unclearly_is_reported_and_not_guessed():
    wrong, unclear = (sheet(said, SHEET, True) for said in ("fine apart from the mug", "remove the zebra"))
    assert (wrong.entries, wrong.wrong, unclear.entries, unclear.is_unclear) == (SHEET, (3,), SHEET, True)


def test_unsure_words_stay_and_are_marked():
    after = scene_sheet(
        Turn(pieces=(Piece(KITE), Piece("a brass key", sure=False), Piece("in the basket"))), judge()
    )
    assert (after.entries, after.doubtful) == ((KITE, "a brass key in the basket"), (2,))


@pytest.mark.parametrize(
    ("said", "ending"),
    [
        ("a hat on the bed, and that's all I can remember", Ending.YES),
        ("okay, we'll leave it there", Ending.YES),
        ("I can't get the other two", Ending.PERHAPS),
        ("that isn't all", Ending.NONE),
        ("well done", Ending.NONE),
        ("here goes", Ending.NONE),
        ("I'm not finished", Ending.NONE),
    ],
)
def test_endings(said, ending):
    assert ending_of(said) is ending


ASIDES = [
    "Hmm.",
    "What was it?",
    "Oh dear, my memory.",
    "Is anyone having more tea?",
    "Let me think.",
    "You're doing well.",
]


@st.composite
def turns(draw):
    """Some lines of a card, each cut into the pieces between which someone might pause."""
    scene = draw(st.sampled_from(DECK.scenes))
    lines = draw(st.permutations(scene.lines))[: draw(st.integers(1, 5))]
    pieces = []
    for line in lines:
        what, where = f"a {line.detail} {line.object}", f"{line.relation} the {line.place}"
        pieces += draw(st.sampled_from([[f"{what} {where}"], [what, where], [f"{where} there was {what}"]]))
    return scene, lines, pieces


@given(turns(), st.sampled_from(["aside", "pause", "repeat"]), st.data())
def test_an_aside_a_pause_or_a_repeat_anywhere_changes_no_score(turn, what, data):
    scene, lines, pieces = turn
    at = data.draw(st.integers(0, len(pieces) - 1))
    words, cut = pieces[at].split(), data.draw(st.integers(1, 8))
    pieces[at : at + 1] = {
        "aside": [data.draw(st.sampled_from(ASIDES)), pieces[at]],
        "pause": [" ".join(words[:cut]), " ".join(words[cut:]) or "um"],
        "repeat": [pieces[at]] * 2,
    }[what]
    assert sum(points(" / ".join(pieces), scene.code)) == len(lines), pieces


@given(turns(), st.sampled_from([line for scene in DECK.scenes for line in scene.lines]), st.booleans())
def test_a_new_entry_never_alters_another(turn, line, together):
    before = sheet(" / ".join(turn[2]), together=together).entries
    assert sheet(" / ".join([*turn[2], str(line)]), together=together).entries[: len(before)] == before


TALK = "a the hat glass knitted on in it pond no sorry not or with my , . scratch that zany two remove keep"


@given(
    st.lists(st.text() | st.lists(st.sampled_from(TALK.split()), max_size=9).map(" ".join), max_size=4),
    st.booleans(),
)
def test_any_words_give_a_sheet(pieces, read_back):
    assert all(entry == entry.strip() for entry in sheet(" / ".join(pieces), SHEET, read_back).entries)
