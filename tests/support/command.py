"""Running keeper as its users do."""

import json
import subprocess
import sys

KEEPER = [sys.executable, "-m", "keeper"]
TYPED = ["--typed", "--no-waits"]


def keeper(*arguments, typing="", **options):
    return subprocess.run([*KEEPER, *arguments], input=typing, capture_output=True, text=True, **options)


def history():
    return [json.loads(line) for line in keeper("history", "--json").stdout.splitlines()]
