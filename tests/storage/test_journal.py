import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.games.setup import Privacy
from keeper.problem import Problem
from keeper.storage.history import game_to_resume, past_games
from keeper.storage.journal import journal_paths, read_journal
from keeper.storage.settings import Settings
from tests.support.table import After, ScriptedTable, play, resume, totals

FIXTURES = Path(__file__).parents[1] / "fixtures"
DONE = ("keeper, finished", "yes")
SCARF, SPOON = "striped scarf on the stairs", "wooden spoon on the windowsill"


def two_rounds(*replies):
    seating = {"players": "Ana,Ben", "dictating": (0, 1), "privacy": Privacy.OPEN}
    return play("recall", *replies, cards="RR-01 RR-02", **seating)


def whole_game():
    two_rounds(SCARF, *DONE, *DONE, SPOON, *DONE, SPOON, *DONE)
    return journal_paths()[-1]


def test_a_locked_sheet_and_a_half_dictated_one_both_survive():
    two_rounds(SCARF, *DONE, "paper crown on the bench")
    table = resume(*DONE)
    assert "So far I have: 1, paper crown on the bench." in table.said
    assert totals(table) == {"Ana": 1, "Ben": 1}


def test_only_a_half_read_round_is_void():
    two_rounds(SCARF, *DONE, *DONE, After("A bent fork", "keeper, quit"), "yes")
    table = resume()
    assert [round_.void for round_ in table.game.rounds] == [False, True, False]
    assert totals(table) == {"Ana": 1, "Ben": 0}


def test_an_unfinished_game_is_offered_by_voice():
    two_rounds(SCARF, *DONE)
    assert totals(play(None, "yes", "resume", *DONE)) == {"Ana": 1, "Ben": 0}


def test_each_fact_is_on_disk_before_it_is_announced(monkeypatch):
    on_disk, speak = {}, ScriptedTable._speak

    def look_then_speak(table, line, after):
        if journal_paths():
            on_disk.setdefault(line.text, read_journal(journal_paths()[0]).game)
        speak(table, line, after)

    monkeypatch.setattr(ScriptedTable, "_speak", look_then_speak)
    whole_game()
    assert on_disk["Round 1 of 2."].rounds[0].card.code == "RR-01"
    assert on_disk["Covered."].rounds[0].read
    assert on_disk["Locked."].rounds[0].sheets == {0: (SCARF,)}
    assert on_disk["The answers are:"].totals() == {0: 1, 1: 0}
    assert on_disk["Ana wins!"].ended


def test_a_write_torn_at_any_byte_loses_only_itself():
    path = whole_game()
    content = path.read_bytes()
    for length in range(content.index(b"\n"), len(content), 7):
        path.write_bytes(content[:length])
        torn = read_journal(path)
        last_whole = length if content[length] == ord("\n") else content.rindex(b"\n", 0, length)
        path.write_bytes(content[:last_whole])
        assert torn.game == read_journal(path).game


def test_play_goes_on_after_a_torn_write():
    two_rounds(SCARF, *DONE)
    with journal_paths()[0].open("ab") as file:
        file.write(b'{"fact":"Locked","rou')
    resume(SCARF, *DONE)
    (saved,) = past_games()
    assert saved.game.totals() == {0: 1, 1: 1} and not saved.damaged_lines


def test_a_damaged_line_costs_no_other_fact():
    path = whole_game()
    lines = path.read_bytes().splitlines(keepends=True)
    for index in range(1, len(lines)):
        path.write_bytes(b"".join([*lines[:index], b"\0\xff garbage\n", *lines[index + 1 :]]))
        saved = read_journal(path)
        lost = json.loads(lines[index]).get("points", 0)
        assert saved.damaged_lines == (index + 1,) and sum(saved.game.totals().values()) == 3 - lost


def test_a_newer_format_is_refused_and_left_alone_and_hides_no_other_game():
    whole_game()
    newer = whole_game()
    newer.write_text(content := '{"format": 4, "something": "else"}\n')
    with pytest.raises(Problem, match="newer keeper"):
        game_to_resume()
    problems = []
    assert len(past_games(problems.append)) == len(problems) == 1 and newer.read_text() == content


def test_facts_that_a_full_disk_refused_are_written_once_it_has_room(monkeypatch):
    def fill_disk():
        monkeypatch.setattr("os.fsync", no_room)
        return SCARF

    def no_room(_):
        raise OSError(28, "No space left on device")

    def free_disk():
        monkeypatch.setattr("os.fsync", lambda _: None)
        return "yes"

    table = two_rounds(fill_disk, *DONE, "keeper, finished", free_disk)
    assert table.said.count("No space left") == 1 and "nothing was lost" in table.said
    assert read_journal(journal_paths()[0]).game == table.game


JSON = st.recursive(st.none() | st.booleans() | st.integers() | st.text(max_size=5), st.lists, max_leaves=3)


@settings(max_examples=75)
@given(data=st.data())
def test_no_journal_crashes_the_reader_or_the_host(home, data):
    sample = FIXTURES / f"format-{data.draw(st.integers(1, 2))}/games/00001.jsonl"
    lines = [json.loads(line) for line in sample.read_text().splitlines()]
    lines = lines[: data.draw(st.integers(1, len(lines) - 1))]
    for _ in range(data.draw(st.integers(1, 3))):
        fields = data.draw(st.sampled_from(lines))
        while isinstance(fields[key := data.draw(st.sampled_from(sorted(fields)))], dict) and fields[key]:
            fields = fields[key]
        fields[key] = data.draw(JSON)
    (home / "games").mkdir(parents=True, exist_ok=True)
    (home / "games/00001.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    try:
        assert "Back to" in resume().said
    except Problem as problem:
        assert "00001.jsonl" in str(problem)


def test_what_was_stored_in_format_1_opens_whole(home):
    shutil.copytree(FIXTURES / "format-1", home)
    games = past_games(unreadable=pytest.fail)
    assert not any(saved.damaged_lines for saved in games)
    assert [list(saved.game.totals().values()) for saved in games] == [[2, 7], [5], [0]]
    assert [ruling.wording for ruling in Settings().rulings] == ["striped tie on the stairs"]
    assert {"RR-01", "SL-01"} <= Settings().used_cards and "day room" in Settings().setups
    assert totals(resume("yes")) == {"Ana": 5}


def test_a_resumed_game_of_format_1_keeps_every_line_and_takes_the_new_number(home):
    shutil.copytree(FIXTURES / "format-1", home)
    path = journal_paths()[-1]
    before = path.read_bytes()
    resume("keeper, can Gran join")
    assert b'"format":1' in before
    assert path.read_bytes().startswith(before.replace(b'"format":1', b'"format":3', 1))
    assert [seat.name for seat in read_journal(path).game.setup.seats] == ["Ana", "Gran"]


def test_what_was_stored_in_format_2_opens_whole(home):
    shutil.copytree(FIXTURES / "format-2", home)
    (saved,) = past_games(unreadable=pytest.fail)
    assert not saved.damaged_lines and saved.game.winners() == [3]
    assert saved.game.labels() == ["unequal rounds", "ended early", "level changed"]


def test_damaged_settings_are_set_aside_not_lost(home, capsys):
    home.mkdir()
    (home / "settings.json").write_text('{"format": 1, "used_cards": ["RR-0')
    assert Settings().used_cards == set()
    assert "settings.damaged1.json" in capsys.readouterr().err
    assert (home / "settings.damaged1.json").read_text().endswith("RR-0")
