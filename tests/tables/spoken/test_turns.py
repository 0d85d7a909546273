"""Who speaks when: early answers, interruptions, endings and other voices, in virtual time."""

import pytest

from keeper.host.table import Line, Said
from keeper.language.expect import Expect, Kind
from keeper.language.intents import question as questions
from keeper.language.intents.interpreter import set_command
from keeper.tables.spoken.reply_queue import is_pause
from tests.soak.spoken import babble
from tests.support.meaning import plain, yes_no_in
from tests.support.player import spoken
from tests.support.room import HEADPHONES, Acoustics, EchoControl
from tests.support.spoken_table import virtual_table

pytestmark = pytest.mark.slow
COMMANDS, ENTRY, YES_NO = Expect(Kind.COMMAND), Expect(Kind.ENTRY), questions.yes_no().expect
QUESTION = Line("Is that everything that you said?", after=0)
RULES = (
    Line("I read out six things in a room, and you try to remember each of them, and where it was."),
    Line("Then you tell me."),
)
NEWS = ("Rain will spread from the west by noon.", "She left a silver ring on the kitchen table.")


@pytest.fixture
def room():
    with virtual_table() as room:
        yield room


@pytest.fixture
def still():
    """A room in which keeper has not spoken."""
    with virtual_table(HEADPHONES, greeting=False) as room:
        room.table.listen(COMMANDS, 1)
        yield room


def answer_early(room, words, seconds, question=QUESTION, expect=YES_NO):
    ends = room.now() + 0.1 + room.voicing.recording([QUESTION]).seconds + room.acoustics.delay
    room.say(spoken(words), ends - seconds, metres=0.5)
    room.table.say(question, wanted=is_pause)
    return room.table.listen(expect, 3)


@pytest.mark.parametrize("acoustics", [Acoustics(), Acoustics(delay=0.3, drift=-1e-4), Acoustics(echo=None)])
def test_an_answer_over_the_end_of_a_question_counts_from_its_first_word(acoustics):
    with virtual_table(acoustics) as room:
        heard = answer_early(room, "I don't think that's right.", 0.75)
    assert heard.sure and yes_no_in(heard.text) is False


def test_an_answer_to_the_question_counts_although_keeper_goes_on_to_a_hint(room):
    question = Line(f"{QUESTION.text} You can say yes, or change a number, or add another.", after=0)
    assert yes_no_in(answer_early(room, "Yes, that's right.", 0.2, question).text)


def test_while_keeper_is_deaf_a_reply_that_began_under_its_voice_is_unsure():
    with virtual_table(greeting=False) as room:
        room.table.listen(COMMANDS, 1)
        room.say(spoken("I do not think that is right at all."), room.now() + 0.4)
        room.table.say(Line("Is it right?", after=0))
        assert not room.table.listen(YES_NO, 3).sure


def test_talk_from_early_in_a_long_speech_answers_nothing(room):
    room.say(spoken("Yes please."), room.now() + 1)
    assert room.table.say(*RULES, QUESTION, wanted=is_pause) is None
    assert room.table.listen(YES_NO, 1) is None


def test_keeper_stops_in_the_middle_of_a_sentence_when_told_to(room):
    ended = room.say(spoken("Keeper, stop."), room.now() + 1, metres=0.5)
    interruption = room.table.say(*RULES, wanted=is_pause)
    room.table.wait(1, COMMANDS, is_pause, Line("", reading=True))
    assert interruption.unsaid == RULES
    assert room.sounds()[-1][1] < ended + 0.6


def test_a_request_that_can_wait_is_kept_and_the_speech_is_finished(room):
    room.say(spoken("Keeper, what is the score?"), room.now() + 1, metres=0.5)
    assert room.table.say(*RULES, wanted=is_pause) is None
    assert room.screen.values("caption")[-1] == RULES[-1].text
    assert set_command(room.table.listen(YES_NO, 1).text).name == "score"


def test_an_answer_right_on_the_chime_keeps_its_first_word(room):
    room.table.say(Line("Yes?"))
    room.say(spoken("Silver key under the basket."), room.now() + 0.15, metres=0.3)
    assert plain(room.table.listen(ENTRY, 5).text) == "silver key under the basket"


def test_a_whole_answer_ends_the_turn_sooner_than_other_words(still):
    def wait_after(words):
        still.ears.script, still.ears.seconds = lambda audio: Said(words), 0.05
        ended = still.say(spoken("Well now."), still.now() + 1, metres=0.2)
        still.table.listen(YES_NO, 5)
        return still.now() - ended

    assert wait_after("Yes please") + 0.1 < wait_after("The kettle has boiled")


@pytest.mark.parametrize(
    ("first", "second", "whole"),
    [
        ("Keeper.", "Finished.", "keeper finished"),
        ("A paper boat, and.", "A silver key.", "and a silver key"),
    ],
)
def test_a_pause_after_unfinished_words_does_not_end_the_turn(still, first, second, whole):
    ended = still.say(spoken(first), still.now() + 0.5, metres=0.3)
    still.say(spoken(second), ended + 0.9, metres=0.3)
    assert plain(still.table.listen(ENTRY, 5).text).endswith(whole)


def test_keeper_does_not_talk_over_the_rest_of_an_entry(still):
    ended = still.say(spoken("A paper boat."), still.now() + 0.5, metres=0.3)
    ended = still.say(spoken("Under the table."), ended + 0.7, metres=0.3)
    assert "paper" in still.table.listen(ENTRY, 5).text
    still.run_until(ended - 0.4)
    still.table.say(Line("Yes?"))
    assert still.sounds()[-1][0] > ended
    assert plain(still.table.listen(ENTRY, 1).text) == "under the table"


def test_a_television_is_learnt_as_background_and_a_player_is_still_heard(still):
    at = still.now()
    for turn in range(16):
        at = still.say(spoken(NEWS[turn % 2], voice="piper"), at, level=-38, metres=3) + 0.6
    still.ears.script = lambda audio: Said(NEWS[0])
    still.table.wait(18, COMMANDS, is_pause, Line("Go on."))
    assert still.table.listen(ENTRY, 8) is None
    still.ears.script = None
    still.say(spoken("A paper boat on the table."), still.now() + 1, metres=0.3)
    assert "paper boat" in still.table.listen(ENTRY, 5).text.lower()


def test_chatter_before_a_question_does_not_deafen_keeper_to_the_answer(still):
    at = still.now()
    for turn in range(7):
        at = still.say(spoken(NEWS[turn % 2]), at) + 0.6
    still.ears.script = lambda audio: Said("")
    still.table.wait(at - still.now(), COMMANDS, is_pause, QUESTION)
    still.ears.script = None
    still.say(spoken("Yes please."), still.now() + 1)
    assert yes_no_in(still.table.listen(YES_NO, 3).text)


@pytest.mark.parametrize("early", [False, True])
def test_speech_without_words_is_asked_again_unless_an_answer_follows_it(still, early):
    heard = iter([Said(""), Said("Yes")])
    still.ears.script, still.ears.seconds = lambda audio: next(heard), 1
    ended = still.say(spoken("Well."), still.now() + 0.5, metres=0.3)
    still.say(spoken("Yes."), ended + (0.7 if early else 4), metres=0.3)
    assert still.table.listen(YES_NO, 3) == (Said("Yes") if early else Said("", sure=False))


def test_a_far_murmur_answers_no_question_and_a_soft_player_does(room):
    room.ears.script, at = lambda audio: Said("Nope", sure=False), room.now()
    for _ in range(3):
        at = room.say(babble(talkers=3), at, level=-51, metres=2.5)
    for _ in range(6):
        room.table.say(QUESTION)
        assert room.table.listen(YES_NO, 4) is None
    room.say(spoken("Yes please."), room.now() + 0.5, level=-38)
    assert room.table.listen(YES_NO, 3)


def test_under_the_systems_own_echo_control_its_scraps_are_no_reply_and_a_prompt_answer_is_whole():
    with virtual_table(Acoustics(processing=EchoControl())) as room:
        for line in (RULES[0], QUESTION, QUESTION):
            room.table.say(line)
            assert room.table.listen(YES_NO, 1.5) is None
        heard = answer_early(room, "I don't think that's right.", -0.6)
    assert heard.sure and yes_no_in(heard.text) is False


@pytest.mark.parametrize("sure", [True, False])
def test_a_voice_hardly_above_the_murmur_counts_only_if_it_is_surely_heard(sure):
    with virtual_table(Acoustics(echo=None, noise=-58), greeting=False) as room:
        room.ears.script = lambda audio: Said("Yes please", sure=sure)
        room.say(spoken("Yes please."), 3, level=-42)
        assert (room.table.listen(YES_NO, 6) is not None) == sure
