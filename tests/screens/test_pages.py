"""The pages in Chromium, with the test as the host."""

import pytest
from playwright.sync_api import expect

from keeper.host import views
from keeper.host.controls import Button, Controls
from keeper.host.phones import BlankSheet, CardSeat, ClaimButtons, GridLine, MoveButton
from keeper.host.table import Said
from tests.support.browser import TV, accessibility_faults, find_chromium, join, open_browser, open_page
from tests.support.site import site_with_phones
from tests.support.views import ANSWERS, COVERED, EVERY_VIEW, LINES, OBJECTS, REVEAL, SCENE, SHELVES_REVEAL

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not find_chromium(), reason="needs Chromium")]

MARKUP = "<img src=x>Ana"
FACE_DOWN = (("",) * 3,) * 3
TURN = CardSeat(
    "Your turn",
    ("blue circle 3", "wild"),
    FACE_DOWN,
    moves=(MoveButton("Sneak", "sneak", "Peek", (1, 2)), MoveButton("Swap", "swap", "Trade", (1, 1), True)),
)
CLAIM = CardSeat(
    "Your claim",
    TURN.hand,
    FACE_DOWN,
    claim=ClaimButtons(("blue", "circles"), (GridLine("top row", (1, 2, 3)),), may_pass=True),
)


class Room:
    def __init__(self, site, heard, browser):
        self.site, self.heard, self.errors = site, heard, []
        self.tv = open_page(browser, site.screen_address, TV, self.errors)
        self.phone = join(browser, site.phones.invitation().link, MARKUP, self.errors)
        self.guest = site.phones.guests()[0].id
        self._cues = 0

    def show(self, view, page):
        """Returns when the page has caught up."""
        self._cues += 1
        self.site.screen.show(view)
        self.site.screen.caption(f"Cue {self._cues}.")
        expect(page.locator("#caption")).to_have_text(f"Cue {self._cues}.")

    def hand(self, view):
        self.site.phones.hand(self.guest, view)
        self.show(COVERED, self.phone)

    def press(self, *names):
        """By keyboard alone."""
        for name in names:
            wanted = self.phone.get_by_role("button", name=name).last
            for _ in range(60):
                if wanted.evaluate("button => button === document.activeElement"):
                    break
                self.phone.keyboard.press("Tab")
            expect(wanted).to_be_focused()
            expect(wanted).to_be_enabled()
            self.phone.keyboard.press("Enter")

    def next_words(self):
        while not (text := self.heard.get(timeout=30).text):
            pass
        return text

    def finished_draft(self):
        while not (draft := self.site.phones.draft(self.guest)).done:
            self.heard.get(timeout=30)
        return draft.boxes


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with site_with_phones(tmp_path_factory.mktemp("site")) as (site, heard), open_browser() as browser:
        room = Room(site, heard, browser)
        yield room
        assert room.errors == []


@pytest.mark.parametrize("view", EVERY_VIEW, ids=lambda view: type(view).__name__)
def test_every_view_fits_the_screen_and_passes_axe(room, view):
    room.site.screen.countdown(45 if view is COVERED else None)
    room.site.screen.listening(view is COVERED)
    room.show(view, room.tv)
    assert room.tv.evaluate("stage.scrollHeight <= stage.clientHeight + 1")
    assert room.tv.evaluate("stage.scrollWidth <= stage.clientWidth + 1")
    assert accessibility_faults(room.tv) == []


@pytest.mark.parametrize(
    "view",
    [
        BlankSheet("Round 1", 6),
        BlankSheet("Round 2", 5, OBJECTS),
        views.MarkedSheet("Ana", 2, ANSWERS),
        TURN,
        CLAIM,
    ],
    ids=["entries", "shelves", "marked", "turn", "claim"],
)
def test_every_private_view_fits_a_narrow_phone_and_passes_axe(room, view):
    room.phone.set_viewport_size({"width": 320, "height": 640})
    room.hand(view)
    assert room.phone.evaluate("document.documentElement.scrollWidth") == 320
    assert accessibility_faults(room.phone) == []


def test_a_wrong_code_is_explained_at_the_door(room):
    page = open_page(
        room.tv.context.browser, f"{room.site.phones.invitation().address}/#AAA", TV, room.errors
    )
    page.get_by_label("Your name").fill("Ben")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not this game's code")
    assert accessibility_faults(page) == []
    page.close()


def test_names_stay_text(room):
    room.show(room.site.phones.invitation(), room.tv)
    expect(room.tv.get_by_role("list", name="Joined")).to_have_text(MARKUP)
    assert room.tv.locator("main img").count() == 0


def test_the_screen_shows_the_sheet_of_whoever_keeper_names(room):
    room.show(REVEAL, room.tv)
    room.site.screen.caption("Siobhán has two.")
    expect(room.tv.locator(".marked h2")).to_contain_text("Siobhán")
    expect(room.tv.locator(".marked")).to_contain_text("The object was an anchor.")


def test_the_reveal_replays_the_swaps_from_the_start(room):
    room.show(SHELVES_REVEAL, room.tv)
    shelves = room.tv.locator(".replay .thing")
    expect(shelves).to_have_text(list(SHELVES_REVEAL.final))
    restart = "node => (node.querySelector('button').click(), node.firstChild.textContent)"
    assert room.tv.locator(".replay").evaluate(restart) == "1 bell2 key3 leaf4 cup5 star"


def test_a_row_is_tapped_and_mended_by_keyboard(room):
    room.hand(BlankSheet("Round 2", 5, OBJECTS))
    room.press("cup", "Leave blank", "star", "Shelf 1", "key", "I’ve finished")
    assert room.finished_draft() == ("key", "", "star", "", "")


@pytest.mark.parametrize("by", ["key", "tap"])
def test_talking_needs_no_holding(room, by, monkeypatch):
    monkeypatch.setattr(room.site.phones.scribe, "hear", lambda *_: Said("a red kite"))
    room.hand(BlankSheet("Round 1", 2))
    talk = room.phone.locator(".talk")
    for label in ("Hold to talk", "Listening. Tap to send"):
        expect(talk).to_have_text(label)
        room.press(label) if by == "key" else talk.click()
    expect(room.phone.get_by_label("Answer 1")).to_have_value("a red kite")
    expect(room.phone.locator(".note")).to_have_text("Heard: “a red kite”.")


def test_moves_and_claims_are_sent_as_phrases_by_keyboard(room):
    room.hand(TURN)
    room.press("Swap", "Grid card 4", "Your card 2", "Swap")
    assert room.next_words() == "swap 4 hand 2"
    room.hand(CLAIM)
    room.press("circles", "Grid card 3", "Grid card 1", "Claim")
    assert room.next_words() == "circles on the top row"


AN_INSTANT_TAP = """new MutationObserver(() => answers.querySelector("button")?.click())
    .observe(answers, { childList: true })"""


def test_a_button_that_has_only_just_appeared_takes_no_tap(room):
    room.hand(None)
    room.phone.evaluate(AN_INSTANT_TAP)
    room.site.screen.offer(Controls(1, "Sure?", (Button("Yes"), Button("No"))))
    room.press("No")
    assert room.next_words() == "No"
    room.site.screen.offer(Controls(2))


def test_what_is_typed_out_of_touch_survives_a_reload(room):
    room.hand(BlankSheet("Round 1", 2))
    room.phone.route("**/draft", lambda route: route.abort())
    room.phone.get_by_label("Answer 2").press_sequentially("a red kite")
    room.phone.reload()
    expect(room.phone.get_by_label("Answer 2")).to_have_value("a red kite")
    room.phone.unroute("**/draft")
    room.press("I’ve finished")
    assert room.finished_draft() == ("", "a red kite")


def test_a_phone_that_drops_off_the_network_covers_the_card_itself(room):
    room.hand(None)
    room.show(SCENE, room.phone)
    expect(room.phone.locator("main")).to_contain_text(LINES[0])
    room.phone.context.set_offline(True)
    room.site.screen.caption(LINES[1])
    expect(room.phone.get_by_role("alert")).to_contain_text("Out of touch")
    assert "kite" not in room.phone.content()
    room.phone.context.set_offline(False)
    room.show(COVERED, room.phone)


AN_IPHONES_LOCK = """Object.defineProperty(navigator, "wakeLock", { value: { async request() {
    if (!window.tapped) throw new DOMException("", "NotAllowedError");
    return { released: false };
} } });
addEventListener("pointerdown", () => (window.tapped = true));"""


def test_a_reloaded_phone_asks_for_the_tap_that_keeps_it_awake(room):
    room.phone.add_init_script(AN_IPHONES_LOCK)
    room.phone.reload()
    expect(room.phone.locator("#awake")).to_contain_text("Tap anywhere")
    room.phone.locator("#me").click()
    expect(room.phone.locator("#awake")).to_be_empty()


def test_a_screen_with_no_wake_lock_says_what_to_do(room):
    room.tv.add_init_script("delete Navigator.prototype.wakeLock")
    room.tv.reload()
    expect(room.tv.locator("#awake")).to_contain_text("Turn off auto-lock")
