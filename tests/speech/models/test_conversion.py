import errno
from concurrent.futures import ThreadPoolExecutor

import pytest

from keeper.problem import Problem
from keeper.speech.models.conversion import converted
from keeper.speech.recognisers.choice import models_needed, open_recogniser


class Converter:
    runs = 0

    def __call__(self, folder):
        self.runs += 1
        (folder / "step.onnx").write_bytes(b"converted weights")


@pytest.fixture
def source(tmp_path):
    (tmp_path / "model.safetensors").write_bytes(b"published weights")
    return tmp_path


def test_many_keepers_at_once_convert_only_once(source):
    converter = Converter()
    with ThreadPoolExecutor(4) as pool:
        (folder,) = set(pool.map(lambda _: converted(source / "model.safetensors", converter), range(8)))
    assert converter.runs == 1
    assert (folder / "step.onnx").read_bytes() == b"converted weights"


@pytest.mark.parametrize(
    "harm",
    [
        lambda folder: (folder / "step.onnx").write_bytes(b"converted wEights"),
        lambda folder: (folder / "step.onnx").unlink(),
        lambda folder: (folder / "receipt.json").write_bytes(b"\xff{"),
        lambda folder: (folder.parent / "model.safetensors").write_bytes(b"other weights"),
    ],
)
def test_a_damaged_or_outdated_conversion_is_done_again(source, harm):
    converter = Converter()
    harm(converted(source / "model.safetensors", converter))
    assert (
        converted(source / "model.safetensors", converter) / "step.onnx"
    ).read_bytes() == b"converted weights"
    assert converter.runs == 2


def test_a_full_disk_is_explained_and_leaves_nothing_half_made(source):
    def fill_the_disk(folder):
        (folder / "step.onnx").write_bytes(b"conv")
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(Problem, match=r"No space left.*KEEPER_MODELS"):
        converted(source / "model.safetensors", fill_the_disk)
    assert not list(source.rglob("*.onnx"))


@pytest.mark.slow
def test_a_folder_with_broken_whisper_files_is_refused(source):
    with pytest.raises(Problem, match=r"cannot be used.*tokenizer\.json"):
        open_recogniser(str(source))


def test_a_name_says_which_models_to_fetch(source):
    assert models_needed(None) == models_needed("whisper") == ("whisper-base", "wav2vec2")
    assert models_needed("Vosk") == ("vosk",)
    assert models_needed(str(source)) == ("wav2vec2",)
    assert models_needed(str(source.parent)) == ()


@pytest.mark.parametrize("name", ["whisper-huge", "wav2vec2", "~nobody-here/x", "x" * 5000])
def test_a_name_that_means_nothing_is_refused(name):
    with pytest.raises(Problem):
        models_needed(name)
