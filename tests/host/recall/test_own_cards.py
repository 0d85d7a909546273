import pytest

from keeper.games.setup import Access
from keeper.storage.decks import imported_decks, load_deck
from keeper.storage.settings import Settings
from tests.support.decks import saved
from tests.support.table import play

MAKING = (
    "keeper, let's make our own scene",
    "a chipped enamel basin on the step",
    "there was a tin bath",
    "a clock on the mantelpiece",
    "that's all",
    "it's in the yard",
    "a brass one",
    "yes",
    "call it Monday morning",
)
MADE = ["A chipped enamel basin on the step.", "A tin bath in the yard.", "A brass clock on the mantelpiece."]
WEEK = "WEEK-1\nA wooden spurtle in the pot.\nA velvet sofa by the window.\nA tall lamp on the desk."


def answer(deck, entry, *replies, **choices):
    return play(
        "recall",
        entry,
        "keeper, finished",
        "yes",
        *replies,
        players="Ana",
        rounds=1,
        deck=str(deck),
        **choices,
    )


def test_a_scene_is_made_by_talking_and_dealt_at_once():
    table = play(None, *MAKING, "yes", "Room for Recall, just me", "no")
    assert "What is the clock like?" in table.lines
    assert [str(line) for line in table.game.rounds[0].card.lines] == MADE
    (scene,) = load_deck(imported_decks()["Monday morning"]).scenes
    assert [str(line) for line in scene.lines] == MADE


def test_a_second_scene_of_that_name_joins_the_deck_and_is_dealt_in_mid_game():
    play(None, *MAKING, "no")
    other = ("a red kite on the roof", "a green hat on the bed", "a paper crown on the bench")
    round_one = ("keeper, finished", "4", "3")
    making = (MAKING[0], *other, "keeper, finished", "yes", "Monday morning", "yes")
    table = play("recall", *round_one[:2], *making, round_one[2], players="Ana,Ben", dictating=(), rounds=2)
    assert len(load_deck(imported_decks()["Monday morning"]).scenes) == 2
    assert table.game.rounds[1].card.things == ("kite", "hat", "crown")


def test_no_scene_is_made_while_a_card_is_covered():
    table = play("recall", MAKING[0], players="Ana,Ben", dictating=())
    assert "Ask me again once this round's answers are out." in table.lines


def test_a_theme_is_asked_for_aloud():
    table = play(None, "Room for Recall for Edna, and something about the beach", "no")
    assert table.game.rounds[0].card.title == "Generated, seaside"
    asking = "keeper, can we have scenes about the old days"
    table = play("recall", asking, "keeper, finished", "4", "3", players="Ana,Ben", dictating=(), rounds=2)
    assert table.game.rounds[1].card.title.split(", ")[1] in ("wash day", "dance hall", "corner shop")


def test_the_table_is_asked_once_about_a_word_that_keeper_does_not_know(tmp_path):
    deck = saved(tmp_path, "week.txt", WEEK)
    first = answer(deck, "a wooden stirrer in the pot", "yes")
    assert "Does stirrer count for spurtle?" in first.lines and first.game.totals() == {0: 1}
    again = answer(deck, "a wooden stirrer in the pot")
    assert "count for" not in again.said and again.game.totals() == {0: 1}


def test_a_refusal_is_kept_too_and_a_plain_opposite_is_never_asked(tmp_path):
    deck = saved(tmp_path, "week.txt", WEEK)
    assert answer(deck, "a wooden stirrer in the pot", "no").game.totals() == {0: 0}
    for entry in (
        "a wooden stirrer in the pot",
        "a wooden hammer in the pot",
        "a cheap sofa by the window",
        "a short lamp on the desk",
        "a metal spurtle in the pot",
    ):
        table = answer(deck, entry)
        assert "count for" not in table.said and table.game.totals() == {0: 0}


def test_a_kept_ruling_does_not_bind_another_decks_card_of_that_code(tmp_path):
    answer(saved(tmp_path, "one.txt", WEEK), "a wooden stirrer in the pot", "yes")
    (ruling,) = Settings().rulings
    other = "WEEK-1\nA red kite on the roof.\nA green hat on the bed.\nA paper crown on the bench."
    mended = WEEK.replace("tall lamp", "brass bell")
    scenes = [load_deck(saved(tmp_path, "two.txt", text)).scenes[0] for text in (other, mended)]
    assert [ruling.binds(scene) for scene in scenes] == [False, True]


def test_exact_words_refuse_a_synonym(tmp_path):
    deck, entry = saved(tmp_path, "week.txt", WEEK), "a velvet couch by the window"
    assert answer(deck, entry).game.totals() == {0: 1}
    table = answer(deck, entry, access=Access(exact=True))
    assert table.game.totals() == {0: 0} and "the exact word was sofa" in table.said
    assert answer(deck, "velvet sofas by the window", access=Access(exact=True)).game.totals() == {0: 1}
    assert play(None, "Room for Recall for Ana and Ben, no synonyms", "no").game.setup.access.exact


def test_a_line_in_words_that_keeper_does_not_know_is_still_taken_down():
    line = "a crocheted antimacassar on the ottoman"
    assert f"1, {line}." in play(None, MAKING[0], line, "keeper, finished").lines


def test_a_scene_that_is_given_no_name_is_saved_all_the_same():
    play(None, *MAKING[:-1], "skip", "no")
    (scene,) = load_deck(imported_decks()["Our own"]).scenes
    assert [str(line) for line in scene.lines] == MADE


@pytest.mark.parametrize(
    ("said", "lines"), [("Grandad's accordion under the settee", 2), ("can you put the kettle on for me", 1)]
)
def test_a_whole_line_of_unknown_words_goes_into_a_scene_and_talk_does_not(said, lines):
    table = play(None, MAKING[0], "a red kite on the roof", said, "keeper, finished")
    assert table.lines[-2].startswith(f"{lines}, ")
