"""Putting an evening together: the screens, the table, the cards and the host."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from keeper import places
from keeper.host.controls import Pages
from keeper.host.evening import Evening
from keeper.host.kit import Kit, Kits
from keeper.host.phones import Phones
from keeper.host.setup.choices import SetupChoices
from keeper.host.table import InputEnded, Table
from keeper.problem import Problem
from keeper.screens.screen import Screen, Screens
from keeper.screens.terminal import open_terminal
from keeper.speech.devices.device import NoSoundDevice
from keeper.speech.worker import share_one_heap
from keeper.storage.journal import SavedGame
from keeper.storage.launches import Launch, keep_launch
from keeper.storage.settings import Settings
from keeper.tables.inbox import Inbox, read_keyboard
from keeper.tables.options import TableOptions
from keeper.tables.typed import TypedTable
from keeper.tables.understanding import interpreter

if TYPE_CHECKING:
    from keeper.tables.phone_scribe import HearRecording

_MAY_SLEEP = "This computer may sleep or lock during the game. Turn that off in its power settings."
_RESUME = "The game is saved: `keeper resume` picks it up."


def host_evening(
    options: TableOptions,
    choices: SetupChoices,
    resumed: SavedGame | None = None,
) -> int:
    share_one_heap()
    kits = Kits(choices.deck)
    evening = None
    try:
        with (
            _only_keeper(),
            _staying_awake(),
            _open_table(options, lambda: kits.in_use) as table,
        ):
            evening = Evening(table, choices, Settings(), kits.kit, interpreter())
            evening.host(resumed)
    except InputEnded:
        cure = _RESUME if evening and evening.can_be_resumed() else "Give a reply on each line."
        raise Problem(f"The input ended. {cure}") from None
    except KeyboardInterrupt:
        if evening and evening.can_be_resumed():
            print(f"Stopped. {_RESUME}", file=sys.stderr)
        raise
    finally:
        if evening and evening.session:
            _last_try_to_save(evening)
    return 0


@contextmanager
def _only_keeper() -> Iterator[None]:
    """Two hosts would talk over each other and write over each other's saved games."""
    lock = FileLock(places.home() / "hosting.lock", timeout=0)
    with ExitStack() as stack:
        try:
            stack.enter_context(lock)
        except Timeout:
            raise Problem(
                "Another keeper is already hosting a game here. Finish or quit that one, "
                "or give this one its own folder with KEEPER_HOME."
            ) from None
        except OSError:
            pass  # A disk that cannot hold the lock cannot hold a game either, and the host says so.
        yield


@contextmanager
def _open_table(options: TableOptions, in_use: Callable[[], Kit]) -> Iterator[Table]:
    inbox, scripted = Inbox(), not _at_a_terminal()
    with ExitStack() as stack:
        table = None if options.typed else _spoken_table(stack, options, in_use, inbox)
        if table is None:
            screen, phones, pages = _screens(stack, options, in_use, inbox, None)
            table = TypedTable(screen, inbox, phones, pages, waits=not options.no_waits, scripted=scripted)
        read_keyboard(inbox)
        yield table


def _spoken_table(
    stack: ExitStack, options: TableOptions, in_use: Callable[[], Kit], inbox: Inbox
) -> Table | None:
    """None if there is no sound, and the user would rather type than stop."""
    from keeper.tables.spoken.opening import open_spoken_table

    try:
        with ExitStack() as attempt:
            screen, phones, pages = _screens(
                attempt, options, in_use, inbox, lambda *heard: table.hear_recording(*heard)
            )
            table = attempt.enter_context(open_spoken_table(options, in_use, screen, inbox, phones, pages))
            stack.push(attempt.pop_all())
            return table
    except NoSoundDevice as problem:
        if not _at_a_terminal():
            raise Problem(f"{problem} To play by typing instead, add --typed.") from problem
        print(f"keeper: {problem}\nPlay by typing instead? [Y/n] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("", "y", "yes"):
            raise Problem(
                "No game was started. `keeper doctor` tests the speaker and microphone."
            ) from problem
        return None


def _screens(
    stack: ExitStack,
    options: TableOptions,
    in_use: Callable[[], Kit],
    inbox: Inbox,
    hear: "HearRecording | None",
) -> tuple[Screen, Phones | None, Pages | None]:
    if not (options.screen or options.phones or options.address):
        keep_launch(Launch(), options.resumed)
        return stack.enter_context(open_terminal(options.plain)), None, None
    from keeper.tables.web import open_web

    site, address = stack.enter_context(open_web(options, inbox, hear, in_use))
    terminal = stack.enter_context(open_terminal(options.plain, address))
    return Screens(terminal, site.screen), site.phones, site.screen


def _at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _last_try_to_save(evening: Evening) -> None:
    assert evening.session
    try:
        evening.session.journal.flush()
    except Problem as problem:
        game = evening.session.game
        totals = ", ".join(f"{game.setup.scorer_name(seat)} {total}" for seat, total in game.totals().items())
        print(f"keeper: {problem} The game is not saved, so note the totals: {totals}.", file=sys.stderr)


@contextmanager
def _staying_awake() -> Iterator[None]:
    """Nobody touches the laptop during a game, so it would sleep or lock."""
    from wakepy import keep

    with keep.presenting(on_fail="pass") as mode:
        if not mode.active and sys.stderr.isatty():
            print(f"keeper: {_MAY_SLEEP}", file=sys.stderr)
        yield
