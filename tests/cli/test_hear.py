import json

import numpy as np
import pytest
import soundfile

from keeper.cli.hear import meaning, read_words
from keeper.cli.main import main
from keeper.language.expect import Kind
from keeper.problem import Problem
from tests.support.player import spoken


@pytest.mark.slow
def test_every_format_is_heard_and_a_bad_file_does_not_stop_the_rest(tmp_path, capsys):
    shapes = {"a.wav": (8_000, 1), "b.flac": (96_000, 6), "c.ogg": (22_050, 2), "d.mp3": (44_100, 2)}
    for name, (rate, channels) in shapes.items():
        samples = spoken("Keeper, repeat.").at_rate(rate).samples
        soundfile.write(tmp_path / name, np.tile(samples[:, None], channels), rate)
    files = [str(tmp_path / name) for name in ("missing.wav", *shapes)]
    assert main(["hear", "--expect", "command", *files]) == 1
    bad, *good = map(json.loads, capsys.readouterr().out.splitlines())
    assert "Cannot read" in bad["error"]
    assert [(line["file"], line["value"]) for line in good] == [(file, "repeat") for file in files[1:]]
    assert all("repeat" in line["heard"].lower() and line["seconds"] > 0 for line in good)
    assert all(len(line["alternatives"]) <= 3 and line["heard"] not in line["alternatives"] for line in good)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("expect", "pieces", "sheet"),
    [
        ("sheet", ["A paper crown.", "On the bench.", "That's all."], ["a paper crown on the bench"]),
        ("shelves", ["Leaf, star.", "Blank, key, bell."], ["LEAF", "STAR", None, "KEY", "BELL"]),
    ],
)
def test_a_recording_is_heard_as_one_whole_turn(tmp_path, capsys, expect, pieces, sheet):
    samples = np.concatenate([np.pad(spoken(piece).at_rate(16_000).samples, 12_000) for piece in pieces])
    soundfile.write(
        tmp_path / "turn.wav", samples + np.random.default_rng(0).normal(0, 5e-4, len(samples)), 16_000
    )
    assert main(["hear", "--expect", expect, str(tmp_path / "turn.wav")]) == 0
    turn = json.loads(capsys.readouterr().out)
    assert (turn["sheet"], turn["finished"], turn["broke_in"]) == (sheet, True, []), turn


@pytest.mark.parametrize(("content", "cause"), [(b"", "is empty"), (b"a shopping list", "is not audio")])
def test_what_is_not_audio_is_refused_before_any_model_is_fetched(
    tmp_path, capsys, monkeypatch, content, cause
):
    monkeypatch.setenv("KEEPER_MODELS", str(tmp_path / "models"))
    (tmp_path / "reply.wav").write_bytes(content)
    assert main(["hear", str(tmp_path / "reply.wav")]) == 1
    printed = capsys.readouterr()
    assert cause in printed.err and not printed.out
    assert not (tmp_path / "models").exists()


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        (Kind.COMMAND, "Keeper, undo.", "undo"),
        (Kind.COMMAND, "Undo it yourself.", None),
        (Kind.NUMBER, "Zero.", 0),
        (Kind.NUMBER, "Keeper, 7", 7),
        (Kind.YES_NO, "Nope!", "no"),
        (Kind.YES_NO, "", None),
    ],
)
def test_a_closed_question_has_a_value(kind, text, value):
    assert meaning(text, kind) == {"value": value}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_word_list_may_come_from_any_editor(tmp_path, encoding):
    (tmp_path / "words").write_bytes("# Drinks\r\ncafé\r\n\r\n  flat   white ".encode(encoding))
    assert read_words(tmp_path / "words") == ["café", "flat white"]


@pytest.mark.parametrize(
    "content", [b"", b"\n--\n", b"RIFF\0\0", b"word " * 50, b"word\n" * 300_000], ids=len
)
def test_what_is_not_a_word_list_is_refused(tmp_path, content):
    (tmp_path / "words").write_bytes(content)
    with pytest.raises(Problem, match="words"):
        read_words(tmp_path / "words")
