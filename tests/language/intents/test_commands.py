import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.host.setup_questions import wishing
from keeper.language.expect import Kind
from keeper.language.intents import question as questions
from keeper.language.intents.interpreter import CANNOT, set_command
from keeper.language.intents.question import Question
from keeper.language.phrasings.phrasebook import COMMANDS, weighted_wordings
from tests.support.meaning import intent_of, name_of, sheet_question


@pytest.mark.parametrize(
    ("said", "name", "slots"),
    [
        ("Keeper, repeat.", "repeat", {}),
        ("hey keeper could you say that again please", "repeat", {}),
        ("keeper repeat the third line", "repeat", {"numbers": (3,), "kind": "line"}),
        ("KEEPER! We’re done", "finished", {}),
        ("Keeper, check: a Red hat, on the bed.", "check", {"words": "a Red hat, on the bed"}),
        (
            "keeper, Cal put a red hat on the bed, does that count?",
            "check",
            {"words": "a red hat on the bed"},
        ),
        ("keeper change a score", "change-score", {}),
        (
            "keeper, change Ben's score for round two to five",
            "change-score",
            {"player": 1, "round": 2, "number": 5},
        ),
        ("keeper, take two points off Dee", "change-score", {"player": 3, "gain": -2}),
        ("keeper change two", "change", {"numbers": (2,)}),
        ("keeper, stop the game", "end-game", {}),
        ("keeper, stop", "pause", {}),
        ("keeper, hang on a second", "pause", {}),
        ("alright keeper, everyone's finished", "finished", {}),
        ("keeper, let's keep going", "continue", {}),
        ("a bit louder please, keeper", "louder", {}),
        ("repeat that keeper", "repeat", {}),
        ("keeper, I didn't catch that", "repeat", {}),
        ("keeper, how do you spell thimble", "spell", {"words": "thimble"}),
    ],
)
def test_a_set_phrasing_needs_no_guess(said, name, slots):
    intent = intent_of(said)
    assert (intent.name, intent.guessed) == (name, False)
    assert {slot: getattr(intent, slot) for slot in slots} == slots


@pytest.mark.parametrize(
    ("said", "name", "slots"),
    [
        ("You're gabbling, keeper, none of us can keep up", "slower", {}),
        ("Keeper, why are you talking so very fast", "slower", {}),
        ("We can barely make you out over the dishwasher, keeper", "louder", {}),
        ("Keeper, my nephew has walked in and would like to play too", "join", {}),
        ("Keeper, Cal's got to catch his train so he's dropping out", "leave", {"player": 2}),
        ("Keeper, we'd rather play Shift Log instead of Room for Recall", "switch-game", {"kind": "shift"}),
        ("Keeper, do we lose marks for bad spelling?", "rule-question", {}),
        ("Keeper, book a table for two at the Italian", CANNOT, {}),
    ],
)
def test_other_words_are_understood_by_their_likeness(said, name, slots):
    intent = intent_of(said)
    assert (intent.name, {slot: getattr(intent, slot) for slot in slots}) == (name, slots)


@pytest.mark.parametrize(
    "said",
    [
        "repeat", "key", "keeper", "the goalkeeper finished early", "ask the keeper to pause",
        "keeper's help was no use", "keeper scored a goal", "keeper finished last in that race",
        "keepers pause", "I think keeper is too slow", "keeper just said that Ben was winning",
    ],
)  # fmt: skip
def test_table_talk_is_no_command(said):
    assert name_of(said) in (None, CANNOT)


def test_a_question_from_keeper_lets_a_few_commands_go_without_its_name():
    assert name_of("could you speak up", questions.number()) == "louder"
    assert name_of("cancel the round", questions.number()) is None


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_that_the_ears_lean_towards_is_understood(name):
    heard = {said: set_command(f"keeper {said}") for said in weighted_wordings(name)}
    assert heard and all(heard.values()), [said for said in heard if not heard[said]]
    usual = [said for said, weight in weighted_wordings(name).items() if weight == 1]
    assert {heard[said].name for said in usual} == {name}


@pytest.mark.parametrize("name", ["yes", "no", "wait"])
def test_and_so_is_every_short_reply(name):
    assert [said for said in weighted_wordings(name) if name_of(said, questions.yes_no()) != name] == []


WORDS = (
    "keeper , . ? no not yes one two 3 -1 last number change remove the a on scarf hat bin I Ben Player for "
    "all but and of us out is was something it's oh to said round"
)
EVERY_QUESTION = [
    questions.commands(),
    questions.yes_no(topic="play-again"),
    questions.head_count(),
    questions.scores(0, 6),
    wishing("yes", "no", "head-count", "number", saved=("day room", "?")),
    Question(Kind.NUMBER, ("player", "number", "row", "claim", "cards", "wording")),
    *(
        sheet_question(sheet, read_back)
        for sheet in ((), ("a hat on the something", "", "a scarf"))
        for read_back in (False, True)
    ),
]


@pytest.mark.parametrize("question", EVERY_QUESTION)
@given(said=st.text(max_size=40) | st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join))
def test_any_text_gives_an_answer_a_command_or_nothing(question, said):
    for typed in (False, True):
        intent = intent_of(said, question, typed)
        assert intent is None or question.admits(intent) or intent.name in (*COMMANDS, CANNOT)


@pytest.mark.parametrize(
    ("said", "wish"),
    [
        ("keeper, you're reading awfully slowly tonight", "faster"),
        ("keeper, could you read slowly for Gran", "slower"),
        ("keeper, that isn't loud enough for the back", "louder"),
        ("keeper, no need to be so loud about it", "quieter"),
        ("keeper, these cards are far too tough for the children", "easier"),
        ("keeper, give us something tricky this time", "harder"),
    ],
)
def test_a_complaint_and_a_request_with_the_same_word_point_opposite_ways(said, wish):
    assert name_of(said) == wish


@pytest.mark.parametrize("said", ["don't shout at keeper, Ben", "who set keeper up, was it you?"])
def test_keeper_in_the_middle_of_a_clause_is_only_spoken_of(said):
    assert name_of(said) is None


@pytest.mark.parametrize(
    ("heard", "name"),
    [
        ("Keep her. Who's winning", "score"),
        ("keep her slow down", "slower"),
        ("Keep a tell us who's in the lead", "score"),
        ("Speak up, keep her", "louder"),
        ("keep her away from the biscuits", None),
        ("we should stop and keep her", None),
    ],
)
def test_the_name_may_be_heard_as_two_words(heard, name):
    assert name_of(heard) == name
