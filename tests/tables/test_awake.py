"""A real session bus, with the test as the desktop's screen saver."""

import shutil
import subprocess
import threading

import pytest

from tests.support.command import KEEPER, TYPED

jeepney = pytest.importorskip("jeepney")
blocking = pytest.importorskip("jeepney.io.blocking")
pytestmark = pytest.mark.skipif(not shutil.which("dbus-daemon"), reason="needs D-Bus")

BUS = """<busconfig><listen>unix:path={}</listen><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


@pytest.fixture
def screen_saver(tmp_path_factory, monkeypatch):
    """The requests that it has had."""
    folder = tmp_path_factory.mktemp("bus")
    (folder / "bus.conf").write_text(BUS.format(folder / "socket"))
    command = ["dbus-daemon", f"--config-file={folder / 'bus.conf'}", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", daemon.stdout.readline().strip())
        bus, requests = blocking.open_dbus_connection(), []
        bus.send_and_get_reply(jeepney.message_bus.RequestName("org.freedesktop.ScreenSaver"))

        def serve():
            while "UnInhibit" not in requests:
                if (call := bus.receive()).header.message_type is jeepney.MessageType.method_call:
                    requests.append(call.header.fields[jeepney.HeaderFields.member])
                    bus.send(jeepney.new_method_return(call, "u", (7,)))

        threading.Thread(target=serve, daemon=True).start()
        yield requests
        daemon.kill()


def test_the_screen_saver_is_held_off_for_as_long_as_a_game_lasts(screen_saver):
    command = [*KEEPER, "play", "recall", *TYPED, "--players", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        assert "Listening.\n" in iter(game.stdout.readline, "")
        assert screen_saver == ["Inhibit"]
        game.communicate("keeper quit\nyes\n")
    assert screen_saver == ["Inhibit", "UnInhibit"]
