import errno
import hashlib
import io
import os
import random
import re
import shutil
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from keeper import places
from keeper.cli.main import main
from keeper.problem import Problem
from keeper.speech.models import download
from keeper.speech.models.manifest import known_models
from keeper.speech.models.store import fetch, fetch_all, installed

WEIGHTS = random.Random(1).randbytes(2_000_000)


def zipped():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("small-model/conf/model.conf", "beam=10")
        archive.writestr("small-model/am/final.mdl", b"acoustics")
    return file.getvalue()


class Shelf(BaseHTTPRequestHandler):
    def do_GET(self):
        server, body = self.server, self.server.files[self.path[1:]]
        start = int(re.search(r"\d+", self.headers["Range"] or "0")[0]) if server.resumes else 0
        if server.refusals or start >= len(body):
            status, wait = server.refusals.pop(0) if server.refusals else (416, "")
            self.send_response(status)
            self.send_header("Retry-After", wait)
            self.end_headers()
            return
        if server.allowance <= 0:
            self.send_error(503)
            return
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(body) - start)
        self.end_headers()
        part = body[start:][: min(server.allowance, server.per_request)]
        server.allowance -= len(part)
        server.sent += len(part)
        self.wfile.write(part)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Shelf)
    server.files = {"weights.bin": WEIGHTS, "small.zip": zipped()}
    server.resumes, server.sent, server.allowance, server.per_request = True, 0, 10**9, 10**9
    server.refusals = []
    manifest = "format = 1\n"
    for model, name in (("plain", "weights.bin"), ("packed", "small.zip")):
        body = server.files[name]
        manifest += f"""[models.{model}]
            about = "For a test"
            licence = "MIT"
            source = "http://127.0.0.1:{server.server_port}/"
            files = [{{ name = "{name}", size = {len(body)}, sha256 = "{hashlib.sha256(body).hexdigest()}" }}]
        """
    (tmp_path / "manifest.toml").write_text(manifest)
    monkeypatch.setattr(places, "MANIFEST", tmp_path / "manifest.toml")
    monkeypatch.setenv("KEEPER_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def weights():
    return (fetch("plain") / "weights.bin").read_bytes()


def test_get_states_the_size_first_then_shows_progress(server, capsys):
    assert main(["models", "get", "plain"]) == 0
    out, err = capsys.readouterr()
    assert err.startswith("Downloading 2.0 MB for plain")
    assert "100% of 2.0 MB" in err
    assert out.startswith("plain is ready")
    assert weights() == WEIGHTS
    assert server.sent == len(WEIGHTS)


def test_the_time_left_is_for_all_the_models_together(server, capsys):
    arrivals = []
    fetch_all(["plain", "packed"], arrived=lambda name: arrivals.append((name, bool(installed("packed")))))
    err = capsys.readouterr().err
    assert arrivals == [("plain", False), ("packed", True)]
    assert err.count("100%") == 1 and re.search(r"\d0% of .* MB\. About \d+ (seconds|minutes) left\.", err)


def test_an_interrupted_download_goes_on_where_it_stopped(server, capsys):
    server.allowance = 1_500_000
    with pytest.raises(Problem, match="keeper models get plain"):
        fetch("plain")
    assert installed("plain") is None
    main(["models"])
    assert re.search(r"plain .* partly fetched.*\npacked .* not fetched", capsys.readouterr().out)
    server.allowance = 10**9
    assert weights() == WEIGHTS
    assert server.sent == len(WEIGHTS)
    assert "Downloading 0.5 MB" in capsys.readouterr().err


def test_a_connection_that_keeps_dropping_still_gets_there(server):
    server.per_request = 300_000
    assert weights() == WEIGHTS


@pytest.mark.parametrize("resumes", [True, False])
def test_a_bad_leftover_piece_does_no_harm(server, resumes):
    server.resumes = resumes
    (places.models() / "plain").mkdir(parents=True)
    (places.models() / "plain" / "weights.bin.part").write_bytes(b"rubbish" * 1000)
    assert weights() == WEIGHTS


def test_a_file_with_the_wrong_sha256_is_not_kept(server):
    server.files["weights.bin"] = WEIGHTS[::-1]
    with pytest.raises(Problem, match="sha256"):
        fetch("plain")
    assert not list(places.models().glob("plain/weights*"))


@pytest.mark.parametrize("size", [900, 1_800_000, 2_000_004], ids=["a sign-in page", "shrunk", "grown"])
@pytest.mark.parametrize("resumes", [True, False])
def test_a_file_of_another_size_is_named_and_costs_none_of_the_part(server, size, resumes):
    (places.models() / "plain").mkdir(parents=True)
    (places.models() / "plain" / "weights.bin.part").write_bytes(WEIGHTS[:1_900_000])
    server.files["weights.bin"], server.resumes = bytes(size), resumes
    with pytest.raises(Problem, match=f"has {size:,} bytes, not 2,000,000.*upgrade keeper"):
        fetch("plain")
    assert (places.models() / "plain" / "weights.bin.part").read_bytes() == WEIGHTS[:1_900_000]
    server.files["weights.bin"] = WEIGHTS
    assert weights() == WEIGHTS


def test_a_part_that_the_server_will_not_resume_is_fetched_afresh(server):
    (places.models() / "plain").mkdir(parents=True)
    (places.models() / "plain" / "weights.bin.part").write_bytes(b"stale")
    server.refusals = [(416, "")]
    assert weights() == WEIGHTS


@pytest.mark.parametrize("as_a_date", [False, True])
def test_a_busy_server_is_left_for_as_long_as_it_asks(server, monkeypatch, capsys, as_a_date):
    waits = []
    monkeypatch.setattr(download, "time", SimpleNamespace(sleep=waits.append, time=lambda: 0))
    server.refusals = [(429, formatdate(70, usegmt=True) if as_a_date else "70")]
    assert weights() == WEIGHTS
    assert waits == [70] and "Waiting 70 seconds" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("refusal", "message"),
    [
        ((404, ""), "no longer has it.*Upgrade keeper"),
        ((403, ""), "refused it.*another network"),
        ((429, "3600"), "busy.*Wait 60 minutes"),
        ((502, "soon"), "busy or down.*Wait a few minutes"),
    ],
)
def test_a_refusal_is_not_blamed_on_the_connection(server, refusal, message):
    server.refusals = [refusal] * 3
    with pytest.raises(Problem, match=message):
        fetch("plain")


@pytest.mark.parametrize("left", [b"", WEIGHTS[:999], WEIGHTS[::-1]], ids=["empty", "truncated", "corrupt"])
def test_a_damaged_model_is_noticed_and_fetched_again(server, capsys, left):
    path = fetch("plain") / "weights.bin"
    path.write_bytes(left)
    os.utime(path, (1, 1))
    assert installed("plain") is None
    assert weights() == WEIGHTS
    assert "plain is damaged" in capsys.readouterr().err


def test_get_finds_damage_that_left_the_date_alone(server):
    path = fetch("plain") / "weights.bin"
    date = path.stat().st_mtime_ns
    path.write_bytes(WEIGHTS[::-1])
    os.utime(path, ns=(date, date))
    main(["models", "get", "plain"])
    assert path.read_bytes() == WEIGHTS


def test_an_archive_is_unpacked_and_mended_without_the_network(server):
    folder = fetch("packed")
    assert (folder / "conf" / "model.conf").read_text() == "beam=10"
    server.allowance = 0
    (folder / "am" / "final.mdl").unlink()
    assert (fetch("packed") / "am" / "final.mdl").read_bytes() == b"acoustics"


def test_without_a_network_the_cure_is_named(server, capsys):
    server.shutdown()
    server.server_close()
    assert main(["models", "get", "plain"]) == 1
    assert re.search("Connect to the internet.*--typed", capsys.readouterr().err)


def test_two_keepers_share_one_download(server):
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda _: weights(), range(2))) == [WEIGHTS, WEIGHTS]
    assert server.sent == len(WEIGHTS)


def test_too_little_space_is_found_before_downloading(server, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=500_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(Problem, match=r"needs 2\.0 MB.*only 0\.5 MB free"):
        fetch("plain")
    assert server.sent == 0


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_refuses_writes_stops_downloads_but_not_installed_models(server, monkeypatch, code):
    (fetch("packed").parent / ".checked.json").unlink()
    really_open = Path.open

    def open_for_reading_only(path, mode="r", *more, **named):
        if "r" not in mode:
            raise OSError(code, os.strerror(code))
        return really_open(path, mode, *more, **named)

    monkeypatch.setattr(Path, "open", open_for_reading_only)
    with pytest.raises(Problem, match=f"{os.strerror(code)}.*KEEPER_MODELS"):
        fetch("plain")
    assert installed("packed")


def test_an_unknown_name_lists_the_known_ones(server):
    with pytest.raises(Problem, match="Choose from plain, packed"):
        fetch("../elsewhere")


def test_a_newer_manifest_is_refused(server):
    places.MANIFEST.write_text("format = 2")
    with pytest.raises(Problem, match="newer keeper"):
        known_models()


def test_every_shipped_model_has_a_secure_source_a_licence_and_digests():
    for model in known_models().values():
        assert model.source.startswith("https://") and model.source.endswith("/") and model.licence
        assert all(re.fullmatch("[0-9a-f]{64}", file.sha256) and file.size for file in model.files)
        assert "huggingface.co" not in model.source or re.search("/resolve/[0-9a-f]{40}/", model.source)
