"""The `keeper` command. Only the chosen command's module is imported, so that each starts quickly."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from keeper.problem import Problem

# Each is a module of this package with add_arguments(parser) and run(options) -> exit status.
COMMANDS = {
    "play": "host a game (what `keeper` alone does)",
    "resume": "continue the last game",
    "history": "list past games",
    "read": "read one card at game pace, aloud or to a file",
    "judge": "mark answers and say why",
    "hear": "show what a game would hear in recordings",
    "understand": "show what a game would make of spoken words",
    "deck": "show, import, generate and print cards",
    "models": "list and fetch the speech models",
    "doctor": "test the speaker, the microphone and the room",
}
_INTERRUPTED = 130
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def main(arguments: Sequence[str] | None = None) -> int:
    _keep_every_character()
    try:
        return _run(list(sys.argv[1:] if arguments is None else arguments))
    except Problem as problem:
        print(f"keeper: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as fault:
        if isinstance(fault, OSError) and fault.errno in (errno.EPIPE, *_DISK_FULL):
            # Python would otherwise fail again when it flushes stdout on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if fault.errno in _DISK_FULL:
                cure = "Free some space, or send it to another disk."
                print(f"keeper: Cannot write the output: {fault.strerror}. {cure}", file=sys.stderr)
        else:
            print(f"keeper: {_report(fault)}", file=sys.stderr)
        return 1


def _report(fault: Exception) -> str:
    """A fault of keeper's own. The traceback is for its makers, so it goes to a file."""
    import traceback

    from keeper import places
    from keeper.storage.files import write_whole

    log = places.home() / "last-fault.txt"
    summary = (
        f"Something unexpected went wrong ({fault!r:.200}). If a game was under way, try `keeper resume`."
    )
    try:
        write_whole(log, "".join(traceback.format_exception(fault)).encode(errors="replace"))
    except Problem:
        return summary
    return f"{summary} The details, for a bug report, are in {log}."


def _run(arguments: list[str]) -> int:
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "play")
    parser = argparse.ArgumentParser(
        prog="keeper",
        description="An offline voice host for Room for Recall, Shift Log and MemoRandom.",
        epilog="Run `keeper` alone to set up a game by voice, or `keeper COMMAND --help` for options.",
    )
    parser.add_argument("--version", action="version", version=_version() if "--version" in arguments else "")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == arguments[0]:
            import_module(f"keeper.cli.{name}").add_arguments(command)
    options = parser.parse_args(arguments)
    status: int = import_module(f"keeper.cli.{options.command}").run(options)
    sys.stdout.flush()
    return status


def _version() -> str:
    from importlib.metadata import version

    return f"keeper {version('keeper-assistant')}"


def _keep_every_character() -> None:
    """Files and pipes get UTF-8, where Windows would use a code page that lacks most names."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
