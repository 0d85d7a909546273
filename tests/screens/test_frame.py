import io
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.console import Console

from keeper.host import views
from keeper.screens.big_letters import big
from keeper.screens.frame import frame
from keeper.screens.stage import Stage
from tests.support.views import EVERY_VIEW, LINES, NAMES, REVEAL, SCENE


def drawn(stage, width=79, height=22):
    return frame(stage, Console(file=io.StringIO()), width, height)


@settings(max_examples=30)
@given(
    st.sampled_from(EVERY_VIEW), st.integers(1, 200), st.integers(1, 60), st.text(max_size=200), st.booleans()
)
def test_a_frame_fills_its_window_exactly(view, width, height, words, counting):
    stage = Stage(
        view, (words,), heard=words, countdown=9, deadline=time.monotonic() + 9 if counting else None
    )
    rows = drawn(stage, width, height)
    assert len(rows) == height
    assert all(cell_len(row) <= width and "\x1b" not in row and "\n" not in row for row in rows)


def test_a_small_window_lists_the_card_and_enlarges_the_line_being_read():
    picture = "\n".join(drawn(Stage(SCENE)))
    assert all(line in picture for line in LINES)
    assert big(LINES[1].rstrip("."), 79)[0] in picture


def test_a_large_window_enlarges_every_line():
    picture = "\n".join(drawn(Stage(SCENE), 180, 45))
    assert all(big(line.rstrip("."), 180)[0] in picture for line in LINES)


def test_twelve_sheets_leave_room_for_the_card_and_every_total():
    picture = "\n".join(drawn(Stage(REVEAL)))
    assert all(line in picture for line in LINES)
    assert all(name in picture for name in NAMES)


@pytest.mark.parametrize("name", ["[red]Ana[/]", ":smile:", "李明"])
def test_a_name_is_shown_as_it_was_given(name):
    assert name in "".join(drawn(Stage(views.Scores("Scores", (views.Standing(name, 3),)))))
    assert name in "".join(drawn(Stage(views.Dictation(name, ()))))
