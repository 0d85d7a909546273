import json
from random import Random

import numpy as np
import pytest

from keeper.speech.audio import write_wav
from keeper.storage.decks import builtin_deck
from scripts.benchlib.__main__ import main
from scripts.benchlib.marks import TITLES, Marker, group_of
from scripts.benchlib.rooms import RATE, recorded
from scripts.benchlib.sayings import Sayings
from tests.support.player import spoken


def sayings(seed):
    return list(Sayings(builtin_deck(), Random(seed)).cases(30))


def test_the_seed_decides_the_sayings_and_a_perfect_ear_gets_them_all():
    cases, marker = sayings(4), Marker(builtin_deck())
    assert cases == sayings(4) != sayings(5)
    assert set(map(group_of, cases)) == set(TITLES) - {"sentence"}
    assert [case for case in cases if not marker.is_right(case, case["said"])] == []


def test_whole_turns_are_scored_against_what_was_meant(tmp_path, capsys):
    turn = "= alone RR-01\nA paper crown,\nOn the bench.\nDone.\n> paper crown on bench | tiny bell in shoe\n"
    (tmp_path / "turns.txt").write_text(f"{turn}\n= row\nCup, blank, key.\nDone.\n> cup - key - -\n")
    assert main(["--whole-turns", str(tmp_path / "turns.txt"), "--written"]) == 0
    printed = capsys.readouterr().out
    assert "on the sheet | 50% of 2" in printed and "Exact rows | 100% of 1" in printed


def test_a_deaf_ear_gets_only_what_should_come_to_nothing():
    marker = Marker(builtin_deck())
    passed = {group_of(case) for case in sayings(4) if marker.is_right(case, "")}
    assert passed == {"wrong", "table-talk", "other-word"}


def test_the_table_echoes_and_the_headset_does_not():
    clap = np.zeros(RATE // 2, np.float32)
    clap[0] = 1
    chatter = [np.random.default_rng(0).normal(size=RATE).astype(np.float32)]
    sounds = (recorded(clap, room, chatter, np.random.default_rng(1)) for room in ("close", "table"))
    close, table = (np.square(sound).max() / np.square(sound).sum() for sound in sounds)
    assert close > 0.99 and table < 0.7


@pytest.mark.slow
def test_a_folder_of_recordings_is_scored(tmp_path, capsys):
    write_wav(tmp_path / "seven.wav", spoken("Seven."))
    cases = [{"file": "seven.wav", "expect": "number", "value": value} for value in (7, 8)]
    (tmp_path / "manifest.jsonl").write_text("\n".join(map(json.dumps, cases)))
    assert main([str(tmp_path), "--recogniser", "whisper-base", "--no-stock", "--misses"]) == 0
    printed = capsys.readouterr()
    assert "| number | 50% of 2 |" in printed.out and '"value": 8' in printed.err


@pytest.mark.parametrize("line", ["", "[1]", "{", '{"file": "a.wav"}', '{"file": "a.wav", "expect": "row"}'])
def test_a_bad_manifest_is_explained(tmp_path, capsys, line):
    (tmp_path / "manifest.jsonl").write_text(line)
    assert main([str(tmp_path)]) == 1
    assert "manifest.jsonl" in capsys.readouterr().err
