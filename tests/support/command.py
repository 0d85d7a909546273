"""Running keeper's commands, in this process unless a test needs one of its own."""

import io
import json
import subprocess
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

from keeper.cli.main import main

KEEPER = [sys.executable, "-m", "keeper"]
TYPED = ["--typed", "--no-waits"]


def keeper(*arguments, typing=""):
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as keyboard,
        mock.patch.object(sys, "stdin", keyboard),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as errors,
    ):
        keyboard.write(typing)
        keyboard.seek(0)
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stopped:
            status = stopped.code
    return subprocess.CompletedProcess(arguments, status, out.getvalue(), errors.getvalue())


def keeper_process(*arguments, typing="", **options):
    return subprocess.run([*KEEPER, *arguments], input=typing, capture_output=True, text=True, **options)


def history():
    return [json.loads(line) for line in keeper("history", "--json").stdout.splitlines()]
