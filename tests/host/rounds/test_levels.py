"""Levels, sizes of card, and how today compares."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from keeper.games.levels import LEVELS, next_level, with_knobs
from keeper.games.setup import Access, Seat, Setup
from keeper.host.phones import BlankSheet
from keeper.language.intents.intent import Intent
from keeper.storage.history import past_games
from keeper.storage.journal import journal_paths
from tests.support.memorandom import called_by, game
from tests.support.recall import DONE, SCARF, WHOLE_CARD, solo
from tests.support.table import After, FakePhones, play, totals, typed


def lines(count):
    return {"levels": (Intent("set-lines", (count,)),)}


def the_card():
    return ", and ".join(
        str(line).rstrip(".").lower() for line in past_games()[-1].game.rounds[-1].card.lines
    )


@pytest.mark.parametrize(("count", "goal"), [(3, 2), (4, 3), (5, 3), (6, 4), (7, 5), (8, 5)])
def test_a_scene_of_any_size_scores_in_full_and_the_goal_scales(count, goal):
    table = play("recall", the_card, *DONE, players="Ana", coop=True, rounds=1, **lines(count))
    assert f"{count} out of {count}. The goal was {goal}." in table.said


def test_paper_and_phones_take_the_size_of_the_scene():
    phones = FakePhones("Ana")
    steps = ("keeper, ready", "no", phones.writes("Ana"), "keeper, finished", "all of them")
    table = play("recall", *steps, players="Ana,Ben", dictating=(), phones=phones, rounds=1, **lines(8))
    assert totals(table)["Ben"] == 8 and BlankSheet("What do you remember?", 8) in phones.handed["id-Ana"]


def test_a_size_can_be_asked_for_at_set_up():
    assert len(play(None, "recall", "solo", "four lines", "no").game.rounds[0].card.lines) == 4
    assert len(play(None, "shift", "solo", "three swaps", "no").game.rounds[0].card.swaps) == 3


@pytest.mark.parametrize("name", ["recall", "shift"])
def test_harder_and_easier_walk_the_levels_in_order(name):
    setups = [with_knobs(Setup(name, (Seat("Ana"),), 1), level) for level in LEVELS[name]]
    assert [next_level(setup, harder=True) for setup in setups] == [*LEVELS[name][1:], None]
    assert [next_level(setup, harder=False) for setup in setups] == [None, *LEVELS[name][:-1]]


def test_from_a_mix_of_its_own_no_knob_turns_the_wrong_way():
    setup = Setup("recall", (Seat("Ana"),), 1, access=Access(readings=1))
    assert next_level(setup, harder=True) == {"lines": 8, "readings": 1}


def test_harder_waits_for_the_next_round():
    table = solo("keeper, make it harder", *WHOLE_CARD, *DONE, *DONE, rounds=2)
    assert "Final score: Ana, 6 out of 13." in table.said and table.game.labels() == ["level changed"]


def test_in_memorandom_harder_is_the_next_tier():
    table = game("keeper, harder", *called_by("Ben", "yes"), players="Ana,Ben", rounds=2)
    assert [round_.setup.house["tier"] for round_ in table.game.rounds] == [2, 3]


def test_the_next_level_is_offered_and_is_where_tomorrow_starts():
    table = solo(*WHOLE_CARD, *DONE, After("would you like level 6", "yes"), "no")
    tomorrow = play("recall", *DONE, players="Ana", rounds=1)
    assert "From the next game: level 6" in table.said and len(tomorrow.game.rounds[0].card.lines) == 7
    assert (
        "That is your score to beat at level 6." in tomorrow.said
        and "would you like level 5" in tomorrow.said
    )
    assert len(play("recall", players="Ben").game.rounds[0].card.lines) == 6


def test_a_typed_yes_takes_the_offer_as_a_spoken_one_does():
    table = solo(*WHOLE_CARD, *DONE, After("would you like level 6", typed("yes")))
    assert table.game.setup.lines == 7


def test_bests_are_kept_by_level():
    solo(*WHOLE_CARD[:3], *DONE, **lines(3))
    assert "score to beat" in solo(SCARF, *DONE).said
    assert "Your best is 3 points." in solo(SCARF, *DONE, **lines(3)).said


def played_days_ago(days, *entries):
    solo(*entries, *DONE)
    path = journal_paths()[-1]
    header, facts = path.read_text().split("\n", 1)
    started = (datetime.now(UTC) - timedelta(days)).isoformat()
    path.write_text(json.dumps(json.loads(header) | {"started": started}) + "\n" + facts)


@pytest.mark.parametrize(
    ("asked", "then"),
    [
        ("how does today compare with last week", "In the week before, you scored 25 percent, at level 5."),
        ("how am I doing compared to yesterday", "Yesterday, you scored 33 percent, at level 5."),
    ],
)
def test_today_is_compared_with_earlier_days(asked, then):
    for days, right in ((20, 6), (5, 1), (1, 2)):
        played_days_ago(days, *WHOLE_CARD[:right])
    table = solo(*WHOLE_CARD[:3], *DONE, f"keeper, {asked}")
    assert f"Today, you scored 50 percent, at level 5. {then} So today is higher." in table.said


@pytest.mark.parametrize(("reply", "lines"), [("yes", 7), ("no", 6)])
def test_a_change_of_level_that_was_only_guessed_at_is_asked_about(reply, lines):
    table = play("recall", "keeper, this is a doddle, give me a challenge", reply, *DONE, players="Ana")
    assert len(table.game.rounds[1].card.lines) == lines
