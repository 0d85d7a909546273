import pytest

from keeper.language.intents import question as questions
from keeper.language.intents.guessing import examples_of
from tests.support.meaning import PLAYERS, intent_of, name_of, number_in, yes_no_in


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("Yes, that's right, thanks.", "yes"), ("um, okay", "yes"), ("yes, that's the lot", "yes"),
        ("nothing wrong with that at all", "yes"), ("you've got every word of it correct", "yes"),
        ("No, not quite.", "no"), ("no, we know it", "no"), ("I don't think that's right", "no"),
        ("that is not really correct", "no"), ("that isn't the right list", "no"),
        ("hang on", "wait"), ("no, wait", "wait"), ("one second while I look", "wait"), ("eh?", "repeat"),
        ("yes no", None), ("no idea what she means", None), ("", None), ("yes, it is bad", None),
        ("no, it is good", None), ("yes, but the second one is missing", "no"),
        ("I'm not sure that's right", None), ("up", None), ("of", None),
    ],
)  # fmt: skip
def test_yes_and_no(said, name):
    assert name_of(said, questions.yes_no()) == name


@pytest.mark.parametrize(
    ("topic", "said", "name"),
    [
        ("offer-rules", "none of us has ever played this before", "yes"),
        ("offer-rules", "we've never played", "yes"),
        ("offer-rules", "no thanks, we know this one", "no"),
        ("offer-rules", "we're fine", "no"),
        ("offer-rules", "we already know how this goes", "no"),
        ("offer-rules", "we don't know how it works", "yes"),
        ("play-again", "yes, we haven't got anywhere to be", "yes"),
        ("play-again", "that's enough", "no"),
        ("still-busy", "not yet", "yes"),
        ("sound-check", "loud and clear, thanks", "yes"),
        ("sound-check", "we can hear you", "yes"),
        ("sound-check", "barely", "no"),
        ("sound-check", "it isn't clear", "no"),
        ("sound-check", "it's not loud enough", "no"),
    ],
)
def test_the_question_decides_what_is_a_yes(topic, said, name):
    assert name_of(said, questions.yes_no(topic=topic)) == name


@pytest.mark.parametrize("opening", ["that's not", "I don't think that's", "no, that isn't", "it was never"])
@pytest.mark.parametrize("praise", ["right", "correct", "perfect", "what I said", "true", "spot on"])
def test_a_negated_yes_is_never_a_yes(opening, praise):
    assert name_of(f"{opening} {praise}", questions.yes_no()) in ("no", None)


@pytest.mark.parametrize("topic", ["yes-no", "sound-check", "offer-rules", "play-again"])
def test_no_rule_turns_an_example_into_its_opposite(topic):
    opposite, examples = (
        {"yes": "no", "no": "yes"},
        examples_of(topic)[-220:] if topic != "yes-no" else examples_of(topic),
    )
    question = questions.yes_no(topic="offer" if topic == "yes-no" else topic)
    turned = [
        said for said, label in examples if label in opposite and name_of(said, question) == opposite[label]
    ]
    assert turned == []


@pytest.mark.parametrize(
    ("said", "number"),
    [("There are seven of us.", 7), ("she got 3 out of 6", 3), ("for", 4), ("the second one", 2), ("none", 0),
     ("four, sorry, five", 5), ("twenty four", 24), ("minus one", -1), ("-1", -1), ("four, not three", 4),
     ("four or five", None), ("one moment", None), ("two sugars", None)],
)  # fmt: skip
def test_numbers(said, number):
    assert number_in(said) == number


@pytest.mark.parametrize(
    ("said", "count"),
    [("just me", 1), ("five plus me", 6), ("nine, counting me", 9), ("my wife, me and three friends", 5),
     ("two couples", 4), ("six, no, seven", 7), ("half a dozen", 6), ("I think there's six", 6),
     ("me, Joan and Pat", 3), ("the bus comes at ten past six, Maureen", None)],
)  # fmt: skip
def test_a_head_count(said, count):
    intent = intent_of(said, questions.head_count())
    assert (intent and intent.number) == count


@pytest.mark.parametrize(
    ("said", "scores"),
    [
        ("four", {"Ana": 4}),
        ("four, no, five", {"Ana": 5}),
        ("Cal got two and I got six", {"Cal": 2, "Ana": 6}),
        ("three for Dee, one for me", {"Dee": 3, "Ana": 1}),
        ("Ben and Cal both got two", {"Ben": 2, "Cal": 2}),
        ("Dee's not finished but Ben has five", {"Ben": 5}),
        ("Kal got one, Anna got two", {"Cal": 1, "Ana": 2}),
        ("player two got three", {"Ben": 3}),
        ("I got two and so did Ben", {"Ana": 2, "Ben": 2}),
        ("we all got four", dict.fromkeys(PLAYERS, 4)),
        ("all but one", {"Ana": 5}),
        ("full marks", {"Ana": 6}),
        ("not a single one", {"Ana": 0}),
        ("nine", None),
        ("three or four", None),
        ("I'll have two biscuits with my tea please", None),
    ],
)
def test_scores_as_they_come(said, scores):
    intent = intent_of(said, questions.scores(0, 6))
    assert (intent and {PLAYERS[seat]: points for seat, points in intent.scores}) == scores


@pytest.mark.parametrize("word", ["Hmm", "Well", "And", "All", "Them", "Half"])
def test_a_lone_word_that_does_not_agree_is_no_yes(word):
    assert yes_no_in(word) is None


@pytest.mark.parametrize("word", ["Excellent", "Cool", "Okey dokey", "Naturally"])
def test_a_lone_word_of_approval_is_a_yes(word):
    assert yes_no_in(word) is True


@pytest.mark.parametrize("said", ["Obviously not", "No, obviously", "Naturally not", "That's surely wrong"])
def test_such_a_word_takes_nothing_from_a_no(said):
    assert yes_no_in(said) is False


def test_such_a_word_is_a_yes_only_by_itself():
    assert yes_no_in("Cool it") is None
