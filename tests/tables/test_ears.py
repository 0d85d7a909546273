"""The default recogniser on synthetic speech, close to the microphone and across a simulated table."""

import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from keeper.games.deck import Deck
from keeper.games.recall import Scene, SceneLine
from keeper.host.kit import make_judge
from keeper.language.claims import read_claim
from keeper.language.claims.cards import read_cards
from keeper.language.dictation.scenes import scene_sheet
from keeper.language.dictation.turn import Piece, Turn
from keeper.language.expect import Expect, Kind
from keeper.language.rows import read_row
from keeper.language.text import plain_words
from keeper.language.written_forms import aloud
from keeper.problem import Problem
from keeper.speech.audio import Audio, silence
from keeper.speech.recognisers.choice import open_recogniser
from keeper.storage.decks import builtin_deck
from keeper.tables.ears import Ears, common_words, vocabulary_of
from scripts.benchlib.rooms import RATE, recorded
from tests.support.meaning import intent_of, name_of, number_in, sheet_question, yes_no_in
from tests.support.player import spoken

pytestmark = pytest.mark.slow
ENTRY, ROW, COMMAND, YES_NO = (Expect(kind) for kind in (Kind.ENTRY, Kind.ROW, Kind.COMMAND, Kind.YES_NO))


@pytest.fixture(scope="module")
def recogniser():
    return open_recogniser(None, common_words)


@pytest.fixture(scope="module")
def ears(recogniser):
    return Ears(recogniser, vocabulary_of(builtin_deck()))


def said(text, room="close"):
    chatter = [spoken("They sold the house and moved to the coast last spring.").at_rate(RATE).samples]
    chance = np.random.default_rng(zlib.crc32(text.encode()))
    return Audio(recorded(spoken(text).at_rate(RATE).samples, room, chatter, chance), RATE)


def gist(text):
    return [word for word in plain_words(text) if word not in ("a", "an", "the")]


@pytest.mark.parametrize(
    ("text", "room"),
    [
        ("A feathered thimble behind the hammock.", "table"),
        ("A crumpled lantern under the wardrobe.", "table"),
        ("Behind the wagon there was a velvet whistle.", "close"),
        ("A spotty umbrella next to the rucksack.", "close"),  # equivalents stay in the player's words
        ("A purple giraffe inside the laboratory.", "close"),  # and so does the rest of English
        ("A folded cap on the chair.", "close"),  # one sound away from the deck's map
    ],
)
def test_an_entry_comes_back_as_it_was_said(ears, text, room):
    heard = ears.hear(said(text, room), ENTRY)
    assert (gist(heard.text), heard.sure) == (gist(text), True)


def test_a_year_does_not_make_its_sentence_pass_for_noise(ears):
    heard = ears.hear(said("A nineteen seventies lamp on the table."), ENTRY)
    assert aloud(heard.text).lower().startswith("a nineteen seventies lamp")


def test_a_whole_sheet_in_one_breath_loses_nothing(ears):
    scene = builtin_deck().card("RR-02")
    parts = [part for line in scene.lines for part in (said(str(line)).samples, silence(0.2, RATE))]
    judge = make_judge(builtin_deck())
    entries = scene_sheet(
        Turn(pieces=(Piece(ears.hear(Audio(np.concatenate(parts), RATE), ENTRY).text),)), judge
    ).answers
    assert [mark.points for mark in judge.mark_sheet(scene, entries)] == [1] * 6


def test_another_deck_is_heard_from_its_own_words(recogniser):
    line = SceneLine("quilted", "ocarina", "behind", "trellis")
    ears = Ears(recogniser, vocabulary_of(Deck("Mine", (Scene("MY-1", (line,)),))))
    assert gist(ears.hear(said(str(line), "table"), ENTRY).text) == gist(str(line))
    assert ears.knows("Café") and ears.knows("iced") and not ears.knows("고양이")


def test_a_bare_word_list_is_enough(recogniser):
    text = "Bring me some gnocchi with pecorino and radicchio."
    ears = Ears(
        recogniser, vocabulary_of(builtin_deck(), [*plain_words(text), "polenta", "basil", "without"])
    )
    assert gist(ears.hear(said(text, "table"), ENTRY).text) == gist(text)


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("Leaf, star, blank, key, bell.", ("leaf", "star", None, "key", "bell")),
        ("Cup, cup, cup, star, star.", ("cup", "cup", "cup", "star", "star")),
    ],
)
def test_a_row_keeps_its_blanks_and_its_repeats(ears, text, row):
    assert read_row(ears.hear(said(text), ROW).text).row == row


@pytest.mark.parametrize("expect", [COMMAND, ENTRY, ROW, YES_NO])
def test_a_command_may_come_in_place_of_any_reply(ears, expect):
    assert name_of(ears.hear(said("Keeper, finished.", "table"), expect).text) == "finished"


@pytest.mark.parametrize(
    "text",
    [
        "Our goalkeeper finished the season in plaster.",
        "Keep the score to yourself.",
        "Keep on helping.",
        "Peter, help!",
        "Repeat.",
    ],
)
def test_table_talk_is_never_a_command(ears, text):
    for expect in (COMMAND, ENTRY):
        assert name_of(ears.hear(said(text, "table"), expect).text) is None


def test_a_hesitation_does_not_swallow_the_reply(ears):
    heard = ears.hear(said("Um, oh dear, what was it, a copper kettle on the bench.", "table"), ENTRY)
    assert gist(heard.text)[-4:] == ["copper", "kettle", "on", "bench"]


def test_short_replies_are_heard_once_and_other_words_are_neither(ears):
    assert gist(ears.hear(said("Yes."), YES_NO).text) == ["yes"]
    assert number_in(ears.hear(said("Four of us."), Expect(Kind.NUMBER)).text) == 4
    assert yes_no_in(ears.hear(said("Cheese."), YES_NO).text) is None


@pytest.mark.parametrize(("text", "expect"), [("Keeper, pause.", COMMAND), ("Paper boat.", ENTRY)])
def test_two_words_are_heard_alike_wherever_they_fall_in_the_recording(ears, text, expect):
    for before in range(2000, 8000, 2500):
        samples = np.pad(spoken(text).at_rate(RATE).samples, (before, 2800))
        samples += np.random.default_rng(before).normal(0, 0.0006, len(samples))
        heard = ears.hear(Audio(samples, RATE), expect)
        assert heard.sure and gist(heard.text) == gist(text)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Change number three.", 3),
        ("Number five is wrong.", 5),
        ("Delete the second one.", 2),
        ("Redo two.", 2),
    ],
)
def test_an_edit_is_heard_in_the_players_own_words_at_any_pace(ears, text, number):
    question = sheet_question(tuple(map(str, builtin_deck().card("RR-02").lines)), read_back=True)
    for pace in (1.0, 0.7):
        heard = ears.hear(spoken(text, pace), question.expect)
        intent = intent_of(heard.text, question)
        assert ((intent.name, intent.number), heard.sure) == (("edit", number), True)


def test_a_phrase_on_offer_is_heard(ears):
    choice = Expect(Kind.CHOICE, ("room for recall", "shift log", "memo random"))
    assert gist(ears.hear(said("Shift Log.", "table"), choice).text) == ["shift", "log"]


def test_claims_and_cards_are_heard(ears):
    claim = ears.hear(said("Triangles on the middle column.", "table"), Expect(Kind.CLAIM))
    assert str(read_claim(claim.text, 3)) == "triangles on the middle column"
    cards = ears.hear(said("Two yellow squares, wild, one blue circle."), Expect(Kind.CARDS))
    assert [card.label for card in read_cards(cards.text)] == ["yellow square 2", "wild", "blue circle 1"]


def noises():
    times, chance = np.arange(2 * RATE) / RATE, np.random.default_rng(3)
    hiss = chance.normal(0, 0.1, len(times))
    return {
        "nothing": np.zeros(0),
        "one sample": np.ones(1),
        "silence": 0 * times,
        "hiss": hiss,
        "hum": 0.3 * np.sin(2 * np.pi * 100 * times),
        "knocks": hiss * np.exp(-40 * (times % 0.5)),
        "whistle": 0.3 * np.sin(2 * np.pi * (900 + 200 * times) * times) * (times > 1),
    }


@pytest.mark.parametrize("name", noises())
def test_silence_and_noise_yield_nothing(ears, name):
    for expect in (ENTRY, YES_NO):
        assert ears.hear(Audio(noises()[name].astype(np.float32), RATE), expect).text == ""


def test_speech_that_makes_no_sense_is_not_sure(ears):
    backwards = said("Somebody borrowed the garden shears on Thursday.", "table").samples[::-1]
    heard = ears.hear(Audio(backwards.copy(), RATE), ENTRY)
    assert not (heard.text and heard.sure)


def test_several_phones_at_once_each_get_their_own_words(ears):
    numbers = [2, 5, 7, 11]
    clips = [said(f"{number}.").at_rate(48_000) for number in numbers]
    with ThreadPoolExecutor(len(clips)) as pool:
        heard = pool.map(lambda clip: ears.hear(clip, Expect(Kind.NUMBER)), clips)
    assert [number_in(each.text) for each in heard] == numbers


def test_an_abandoned_reply_is_given_up(ears):
    assert ears.hear(said("Yes."), YES_NO, abandoned=lambda: True).text == ""


def test_an_overlong_recording_is_refused(ears):
    with pytest.raises(Problem, match="longer than 60 seconds"):
        ears.hear(Audio(silence(61, RATE), RATE), ENTRY)


def test_hearing_neither_runs_on_nor_stops_short(ears):
    for text, expect in (
        ("Yes.", YES_NO),
        ("Wild.", Expect(Kind.CARDS)),
        ("Star, leaf, key, bell, cup.", ROW),
    ):
        assert gist(ears.hear(spoken(text), expect).text) == gist(text)


@pytest.mark.parametrize("noise", ["Ha ha ha.", "Ahem.", "Huh huh."])
def test_a_laugh_or_a_cleared_throat_is_never_a_sure_yes(ears, noise):
    heard = ears.hear(said(noise, "table"), YES_NO)
    assert not (heard.sure and yes_no_in(heard.text))


def test_a_word_drowned_by_a_clatter_is_doubted_and_the_rest_is_kept(ears):
    start, word, end = (
        spoken(part).at_rate(RATE).samples for part in ("A wooden", "thimble", "on top of the piano.")
    )
    clatter = np.random.default_rng(1).normal(0, 3 * word.std(), len(word)).astype(np.float32)
    heard = ears.hear(Audio(np.pad(np.concatenate([start, word + clatter, end]), RATE // 2), RATE), ENTRY)
    assert {"wooden", "piano"} <= set(gist(heard.text))
    assert "thimble" in gist(heard.text) or not heard.sure or "something" in gist(heard.text)


@pytest.mark.parametrize(
    ("text", "expect", "word"), [("Six.", Expect(Kind.NUMBER), "six"), ("No.", YES_NO, "no")]
)
def test_a_short_word_through_a_narrow_headset_is_heard(ears, text, expect, word):
    heard = ears.hear(said(text).at_rate(8_000), expect)
    assert gist(heard.text.replace("6", "six")) == [word]
