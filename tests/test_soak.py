"""A short run of the typed parts of scripts/soak, and a table that says anything at all."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.host.setup.choices import SetupChoices
from keeper.language.phrasings.phrasebook import COMMANDS, weighted_wordings
from keeper.storage.history import past_games
from tests.soak.kills import play_with_kills
from tests.soak.typed import play_typed
from tests.support.table import ScriptedTable, host, mumbled, typed

REPLIES = [
    "yes", "no", "one", "two", "3", "nobody", "everyone", "together", "carry on", "options", "done", "gentle",
    "we read the cards", "notes", "change two", "cancel", "mark it", "another game", "same as last time",
    "resume", "striped scarf on the stairs", "cup leaf bell key star", "key", "reds on the top row",
    "two red circles", "pass", "sorry, five", "hang on", "on paper", "start again",
]  # fmt: skip
OPENINGS = [
    ["recall", "solo", "no"],
    ["recall", "competing", "three", "player two", "no", "no"],
    ["shift", "together", "two", "no", "no"],
    ["shift", "competing", "two", "nobody", "no", "options", "we read the cards", "done", "no"],
    ["memorandom", "two"],
    [],
]


@pytest.mark.parametrize("seed", range(12))
def test_typed_games_end_with_the_totals_that_the_players_counted(seed):
    play_typed(seed)


@pytest.mark.slow
def test_a_kill_loses_no_locked_sheet_or_score():
    play_with_kills(0, kills=2)


@settings(max_examples=30)
@given(
    st.sampled_from(OPENINGS),
    st.lists(
        st.sampled_from(REPLIES)
        | st.sampled_from(["yes", "keeper, finished"])
        | st.sampled_from([f"keeper {said}" for name in COMMANDS for said in weighted_wordings(name)])
        | st.text(max_size=20).map(typed)
        | st.just(mumbled()),
        min_size=20,
        max_size=60,
    ),
)
def test_nothing_that_is_said_crashes_the_host_or_parts_it_from_its_journal(opening, replies):
    table = host(ScriptedTable([*opening, *replies]), SetupChoices(seed=1), hear_all=False)
    assert table.game is None or table.game in [saved.game for saved in past_games()[-3:]]
