import io
import json

import pytest

from keeper.cli.main import main
from keeper.games.recall import Ruling
from keeper.storage.settings import Settings


@pytest.fixture
def keeper(capsys):
    def run(*arguments):
        status = main(["judge", *map(str, arguments)])
        printed = capsys.readouterr()
        return status, printed.out, printed.err

    return run


@pytest.fixture
def equivalents(home):
    home.mkdir()
    return home / "equivalents.toml"


def verdict(keeper, entry):
    return json.loads(keeper("RR-03", entry, "--json")[1])["marks"][0]["verdict"]


def test_a_sheet_is_marked_with_reasons_and_without_escape_codes(keeper):
    assert keeper("rr-03", "knit hat by the pool", "silver button on the \x1b roof")[1].splitlines() == [
        "right       knit hat by the pool: the knitted hat beside the pond",
        "wrong       silver button on the roof: right button, but it was on the fence",
        "1 of 6 on RR-03",
    ]


def test_a_row_is_marked_against_its_card(keeper):
    result = json.loads(keeper("SL-01", "cup", "", "bell", "star", "star", "--json")[1])
    assert (result["row"], result["points"]) == (["CUP", None, "BELL", "STAR", "STAR"], 3)


def test_a_batch_answers_in_order_and_goes_on_after_bad_lines(keeper, monkeypatch):
    requests = [
        '{"card": "RR-03", "entries": ["glass marble in the plant pot", null]}',
        "{oops",
        '{"card": "RR-99", "entries": []}',
        '{"card": "RR-03", "entries": "a hat"}',
        "[]",
        '{"claim": "blue"}',
        '{"said": "star on two"}',
    ]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(requests).encode())))
    status, out, _ = keeper("--batch", "-")
    first, *bad, last = map(json.loads, out.splitlines())
    assert (status, first["points"], last["row"]) == (0, 1, [None, "STAR", None, None, None])
    assert [list(result) for result in bad] == [["error"]] * 5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_batch_file_may_be_saved_by_any_editor(keeper, tmp_path, encoding):
    path = tmp_path / "sheets.jsonl"
    path.write_bytes(
        '{"card": "RR-03", "entries": ["it’s a knitted hat by the pond"]}\r\n\r\n'.encode(encoding)
    )
    assert json.loads(keeper("--batch", path)[1])["points"] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["RR-03"], "Give a card and its answers"), (["--batch", "absent.jsonl"], "Cannot read absent.jsonl")],
)
def test_a_mistaken_command_is_explained(keeper, arguments, message):
    status, out, err = keeper(*arguments)
    assert (status, out) == (1, "") and message in err


def test_kept_rulings_apply(keeper):
    Settings().keep_ruling(Ruling("RR-03", "silver coin on the fence", 0))
    assert verdict(keeper, "on the fence, a silver coin") == "right"


def test_users_add_their_own_equivalents(keeper, equivalents):
    assert verdict(keeper, "knitted tammy beside the pond") == "wrong"
    equivalents.write_text('[things]\nhat = "tammy"\npond.close = ["lochan"]\n')
    assert verdict(keeper, "knitted tammy beside the pond") == "right"
    assert verdict(keeper, "knitted beanie beside the lochan") == "borderline"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("hat = tammy", "not valid TOML"),
        ('hat = "tammy"', "is not [details], [things]"),
        ('[things]\nhat.like = "tammy"', "not same, close or heard"),
        ("[things]\nhat = 3", "needs words in quotes"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("format = 2", "Upgrade keeper"),
    ],
)
def test_a_faulty_equivalents_file_is_explained(keeper, equivalents, content, message):
    equivalents.write_text(content)
    status, _, err = keeper("RR-03", "a hat")
    assert status == 1 and message in err and "equivalents.toml" in err


def test_equivalents_may_have_a_word_processors_quotes(keeper, equivalents):
    equivalents.write_text("[things]\nhat = “tammy”\n", encoding="utf-8")
    assert verdict(keeper, "knitted tammy beside the pond") == "right"
