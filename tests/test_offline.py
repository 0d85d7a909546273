"""The sandbox in which test_live_game.py plays does notice what keeper promises not to do."""

import os
import subprocess
import sys

import pytest

from tests.support.sandbox import Sandbox

pytestmark = pytest.mark.skipif(not Sandbox.available(), reason="needs strace and a network namespace")


def run_in_sandbox(folder, code):
    sandbox = Sandbox(folder)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    environment.pop("CI", None)  # onnxruntime keeps quiet on a build server, and users have none
    subprocess.run([*sandbox.command, sys.executable, "-c", code], env=environment | sandbox.variables)
    return sandbox


def test_a_socket_and_a_stray_file_are_noticed(tmp_path):
    sandbox = run_in_sandbox(
        tmp_path, "import os, socket; socket.socket(); os.mkdir(os.environ['HOME'] + '/x')"
    )
    assert sandbox.connections() and sandbox.files_left(outside=[]) == [str(tmp_path / "user" / "x")]


def test_onnxruntime_keeps_no_telemetry_in_any_process_of_keepers(tmp_path):
    sandbox = run_in_sandbox(tmp_path, "import keeper, onnxruntime")
    assert sandbox.connections() + sandbox.files_left(outside=[]) == []
