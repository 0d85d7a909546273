from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

from keeper.host.phones import BlankSheet, Draft, Guest
from keeper.host.table import PhoneNews, Said
from keeper.host.views import Invitation, Notice
from keeper.screens.web import limits
from keeper.screens.web.hub import Hub
from keeper.screens.web.limits import Allowance, Refusal
from keeper.screens.web.seat import Recording
from keeper.storage.phone_seats import PhoneSeats
from tests.support.site import SpellingScribe

SHEET = BlankSheet("Round 1", 2)
LOCKED = Notice("Locked")


@pytest.fixture
def room():
    return SimpleNamespace(now=0.0, heard=[])


@pytest.fixture
def hub(room):
    hub = Hub(Invitation("", "", ""), SpellingScribe(), room.heard.append, lambda: None, lambda: room.now)
    yield hub
    hub.scribe.may_hear.set()
    hub.close()


@pytest.fixture
def ana(hub):
    seat = hub.seat_of(hub.join("Ana"))
    hub.hand(seat.id, SHEET)
    return seat


def dictate(hub, seat, *utterances):
    for words in utterances:
        hub.dictate(seat, seat.sheet, hash(words), Recording(words.encode("utf-16-le"), 16000))


def locked(hub, seat):
    hub.hand(seat.id, LOCKED)
    return hub.draft(seat.id)


def go_away(hub, room):
    room.now += limits.AWAY_SECONDS + 1
    hub.notice_absences()


def test_the_table_hears_when_a_guest_joins_goes_and_comes_back(hub, room, ana):
    go_away(hub, room)
    assert hub.guests() == (Guest(ana.id, "Ana", present=False),)
    hub.touch(ana)
    assert hub.guests()[0].present
    assert room.heard == [PhoneNews(guest=ana.id)] * 3


def test_speech_sent_before_the_lock_counts_however_long_it_takes_to_hear(hub, ana):
    hub.scribe.may_hear.clear()
    dictate(hub, ana, "a red kite")
    hub.write(ana, ana.sheet, {}, done=True)
    assert not hub.draft(ana.id).done
    hub.hand(ana.id, LOCKED)
    with ThreadPoolExecutor() as host:
        marking = host.submit(hub.draft, ana.id)
        with pytest.raises(TimeoutError):
            marking.result(0.05)
        hub.scribe.may_hear.set()
        assert marking.result() == Draft(("a red kite", ""), done=True)


def test_nothing_changes_after_the_lock_or_lands_on_the_next_sheet(hub, ana):
    first = ana.sheet
    for view in (LOCKED, SHEET):
        hub.hand(ana.id, view)
        with pytest.raises(Refusal, match="locked"):
            hub.write(ana, first, {0: "late"}, None)
    assert hub.draft(ana.id).boxes == ("", "")


def test_a_recording_sent_twice_counts_once(hub, ana):
    dictate(hub, ana, "a red kite", "a red kite")
    assert locked(hub, ana).boxes == ("a red kite", "")


def test_a_full_sheet_says_so(hub, ana):
    dictate(hub, ana, "one", "two", "three")
    assert locked(hub, ana).boxes == ("one", "two")
    assert "three" in ana.note
    assert "full" in ana.note


def test_commands_into_a_phone_act_on_its_own_sheet_or_reach_the_table(hub, room, ana):
    dictate(hub, ana, "one", "two", "keeper undo", "keeper pause", "keeper finished")
    assert locked(hub, ana) == Draft(("one", ""), done=True)
    assert [heard.text for heard in room.heard if isinstance(heard, Said)] == ["keeper pause"]


def test_a_recogniser_that_fails_asks_again_and_blocks_nothing(hub, ana):
    hub.dictate(ana, ana.sheet, 1, Recording(b"odd", 16000))
    assert locked(hub, ana).boxes == ("", "")
    assert "again" in ana.note


def test_only_so_many_recordings_may_wait(hub, ana):
    hub.scribe.may_hear.clear()
    dictate(hub, ana, *map(str, range(limits.RECORDINGS_WAITING)))
    with pytest.raises(Refusal, match="still waiting"):
        dictate(hub, ana, "one more")


def test_a_resumed_game_gives_each_name_its_old_seat(hub):
    early = hub.join("ben")
    hub.expect_back((Guest("first", "Ana", False), Guest("second", "Ben", False)))
    assert hub.seat_of("") is None
    assert (hub.seat_of(hub.join("ANA")).id, hub.seat_of(early).id) == ("first", "second")


def test_a_lost_seat_can_be_taken_back_between_rounds(hub, room, ana):
    old = ana.token
    go_away(hub, room)
    with pytest.raises(Refusal, match="take your seat back"):
        hub.join("Ana")
    new = hub.join("Ana", returning=True)
    hub.settle(*hub.requests(), granted=True)
    assert (hub.seat_of(new), hub.seat_of(old)) == (ana, None)


@pytest.mark.parametrize("granted", [True, False])
def test_a_new_phone_sees_nothing_of_a_seat_until_the_table_agrees(hub, ana, granted):
    old, new = ana.token, hub.join("Ana", returning=True)
    assert (hub.seat_of(new).id, hub.seat_of(new).view.title) == ("", "Asking the table")
    with pytest.raises(Refusal, match="Another phone has asked"):
        hub.join("Ana", returning=True)
    hub.settle(*hub.requests(), granted)
    assert (hub.seat_of(new) is ana, hub.seat_of(old) is ana) == (granted, not granted)


def test_a_guest_renames_and_leaves(hub, ana):
    hub.join("Ben")
    with pytest.raises(Refusal, match="already joined"):
        hub.rename(ana, "BEN")
    hub.rename(ana, "Annie")
    token = ana.token
    hub.leave(ana)
    assert [(request.guest.name, request.leaving) for request in hub.requests()] == [("Annie", True)]
    assert hub.seat_of(token) is None and [guest.name for guest in hub.guests()] == ["Ben"]


def test_a_move_counts_once_and_only_on_its_own_view(hub, room, ana):
    for _ in range(2):
        hub.move(ana, "sneak 1", ana.handed, 7)
    with pytest.raises(Refusal, match="moved on"):
        hub.move(ana, "done", ana.handed - 1, 7)
    assert [heard.text for heard in room.heard if isinstance(heard, Said)] == ["sneak 1"]


def relaunched():
    return Hub(Invitation("", "", ""), SpellingScribe(), lambda _: None, lambda: None, locker=PhoneSeats())


def crashed_while_writing():
    hub = relaunched()
    ana = hub.seat_of(hub.join("Ana"))
    hub.hand(ana.id, replace(SHEET, key="1:0"))
    hub.write(ana, ana.sheet, {1: "a red kite"}, None)
    hub.each_second()
    return ana


@pytest.mark.parametrize("is_early", [False, True])
@pytest.mark.parametrize(
    ("how", "key", "boxes"),
    [
        ("same phone", "1:0", ("", "a red kite")),
        ("vouched for", "1:0", ("", "a red kite")),
        ("same phone", "1:1", ("", "")),
    ],
)
def test_a_draft_outlasts_a_crash_for_its_owner(how, key, boxes, is_early):
    before, hub = crashed_while_writing(), relaunched()
    steps = [
        lambda: hub.expect_back((before.guest,)),
        lambda: hub.join("Ana", earlier=before.token * (how == "same phone")),
    ]
    for step in reversed(steps) if is_early else steps:
        step()
    assert len(hub.requests()) == (how == "vouched for")
    for request in hub.requests():
        hub.settle(request, granted=True)
    hub.hand(before.id, replace(SHEET, key=key))
    assert hub.draft(before.id).boxes == boxes and hub.guests()[0].present


def test_after_a_resume_a_name_alone_opens_no_hand(hub):
    hub.expect_back((Guest("first", "Ana", False),), guarded=True)
    assert hub.seat_of(hub.join("Ana")).id == ""


@pytest.mark.parametrize("content", [b"", b"[]", b'{"format": 1, "seats": {"a": 3}}', b'{"format": 9}'])
def test_seats_that_cannot_be_read_stop_no_game_and_a_newer_file_is_left_alone(home, content):
    home.mkdir(exist_ok=True)
    (home / "phones.json").write_bytes(content)
    ana = crashed_while_writing()
    assert (PhoneSeats().recall(ana.id) is None) == (b"9" in content)


@pytest.mark.parametrize("name", ["", " \t", "!!!", "x" * (limits.NAME_LETTERS + 1)])
def test_a_name_must_be_one_that_can_be_said(hub, name):
    with pytest.raises(Refusal, match="Give a name"):
        hub.join(name)


def test_the_seats_run_out(hub):
    for number in range(limits.SEATS):
        hub.join(f"Guest {number}")
    with pytest.raises(Refusal, match="seats are taken"):
        hub.join("One more")


def test_an_allowance_is_each_callers_own_and_comes_back(room):
    allowance = Allowance((2, 10), "knocks", lambda: room.now)
    for caller in ("Ana", "Ana", "Ben"):
        allowance.spend(caller)
    with pytest.raises(Refusal, match="2 in 10 seconds"):
        allowance.spend("Ana")
    room.now += 11
    allowance.spend("Ana")
