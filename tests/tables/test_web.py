import argparse
import os
import subprocess

import httpx
import pytest

from keeper.cli.arguments import add_table_arguments, table_options
from keeper.host.views import Notice
from keeper.tables.inbox import Inbox
from keeper.tables.web import open_web
from tests.support.command import KEEPER, TYPED
from tests.support.table import kit_for


def opened(arguments):
    parser = argparse.ArgumentParser()
    add_table_arguments(parser)
    return open_web(table_options(parser.parse_args(arguments.split())), Inbox(), None, lambda: kit_for(""))


def test_nothing_is_served_unless_asked_for():
    played = subprocess.run([*KEEPER, "play", "shift", *TYPED], input="", capture_output=True, text=True)
    assert "The input ended" in played.stderr and "Screen:" not in played.stderr


def test_a_screen_alone_is_on_loopback_and_has_no_seats(capsys):
    with opened("--screen --port 0") as (web, _):
        address = capsys.readouterr().err.split()[1].removesuffix("/screen")
        assert address.startswith("http://127.0.0.1:")
        web.screen.show(Notice("Paused"))
        with httpx.Client(base_url=address, trust_env=False) as http:
            assert http.get("/api/screen").json()["view"]["title"] == "Paused"
            assert http.post("/api/join", json={}).status_code == 404


def test_the_certificate_is_private_replaced_if_damaged_and_then_kept(home):
    path, kept = home / "certificate.pem", set()
    home.mkdir(exist_ok=True)
    path.write_text("damaged")
    for _ in range(2):
        with opened("--phones --address 127.0.0.1 --port 0"):
            kept.add(path.read_text())
    assert ["CERTIFICATE" in text for text in kept] == [True]
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("port", ["-1", "65535", "http"])
def test_an_impossible_port_is_refused(port, capsys):
    with pytest.raises(SystemExit):
        opened(f"--screen --port={port}")
    assert "up to 65534" in capsys.readouterr().err
