import shutil

import pytest

from keeper.speech.models.store import fetch
from keeper.tables.first_run import get_ready


@pytest.mark.slow
def test_a_model_is_converted_before_its_first_use(tmp_path, monkeypatch):
    shutil.copytree(fetch("piper-john"), tmp_path / "piper-john", ignore=shutil.ignore_patterns("conver*"))
    monkeypatch.setenv("KEEPER_MODELS", str(tmp_path))
    (folder,) = get_ready(["piper-john"])
    assert list(folder.glob("converted-*/receipt.json"))
