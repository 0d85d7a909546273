"""The pages in Chromium, with the test as the host."""

import os
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from keeper.host import views
from keeper.host.controls import Button, Controls, Overview
from keeper.host.phones import BlankSheet, CardSeat, ClaimButtons, GridLine, MoveButton
from keeper.host.table import PhoneNews, Said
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
        while isinstance(heard := self.heard.get(timeout=30), PhoneNews):
            pass
        return heard.text if isinstance(heard, Said) else " ".join(map(str, (*heard.labels, *heard.numbers)))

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


def test_the_screen_shows_a_few_sheets_or_else_the_one_that_is_named_or_tapped(room):
    sheets = tuple(replace(REVEAL.sheets[0], who=who) for who in ("Ana", "Ben", "Cal", "Siobhán"))
    room.show(replace(REVEAL, sheets=sheets[:3]), room.tv)
    expect(room.tv.locator(".marked")).to_have_count(3)
    room.show(replace(REVEAL, sheets=sheets), room.tv)
    room.site.screen.caption("Siobhán has two.")
    expect(room.tv.locator(".marked h2")).to_contain_text("Siobhán")
    room.tv.get_by_role("button", name="Ben").click()
    expect(room.tv.locator(".marked h2")).to_contain_text("Ben")


def test_all_that_was_said_since_the_last_reply_can_be_read_except_the_card(room):
    screen = room.site.screen
    room.hand(None)
    screen.offer(Controls(replies=1, has_voice=False))
    screen.caption("That round is cancelled. To hear why, say keeper, why.")
    screen.show(SCENE)
    screen.caption(LINES[0])
    for page in (room.tv, room.phone):
        room.show(COVERED, page)
        expect(page.locator(".said")).to_contain_text(
            "That round is cancelled. To hear why, tap or type why."
        )
        assert "kite" not in page.content()
    screen.offer(Controls(replies=2))
    room.show(COVERED, room.tv)
    expect(room.tv.locator("#earlier")).to_be_empty()


def test_a_row_that_never_arrived_can_be_put_to_the_table(room):
    room.hand(BlankSheet("Round 3", 5, OBJECTS, key="late"))
    room.phone.route("**/draft", lambda route: route.abort())
    room.press("cup", "star")
    room.site.screen.offer(Controls(3, buttons=(Button("Send my late row", "late"),)))
    room.hand(views.MarkedSheet("Ana", 0, ()))
    room.phone.unroute("**/draft")
    room.press("did not arrive")
    while isinstance(heard := room.heard.get(timeout=30), PhoneNews):
        pass
    assert heard.words == "cup, star, blank, blank, blank"


SPILLING = """[...document.querySelectorAll("body *")].filter((node) => node.checkVisibility())
    .filter((node) => !node.matches(".spoken, #light") && node.getBoundingClientRect().right > innerWidth + 1)
    .map((node) => node.outerHTML.slice(0, 80))"""


def test_everything_wraps_in_large_text_with_a_long_name(room, tmp_path):
    name = "Wolfeschlegelsteinha"
    page = join(room.tv.context.browser, room.site.phones.invitation().link, name, room.errors)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    guest = room.site.phones.guests()[-1].id
    overview = Overview("Shift Log", "Round 10 of 12", (views.Standing(name, 12),), (), None)
    room.site.screen.offer(Controls(4, "Ready?", (Button("Yes"), Button("Pause", "bar")), overview=overview))
    marked, row = views.MarkedSheet(name, 2, ANSWERS), BlankSheet("Round 2", 5, OBJECTS)
    for own, view in [
        *((each, COVERED) for each in (BlankSheet("Round 1", 6), row, marked, TURN, CLAIM)),
        *((None, each) for each in EVERY_VIEW),
    ]:
        room.site.phones.hand(guest, own)
        room.show(view, page)
        if os.environ.get("KEEPER_SCREENSHOTS"):
            page.screenshot(path=tmp_path / f"{type(own or view).__name__}.png", full_page=True)
        assert page.evaluate(SPILLING) == [], own or view
    room.site.screen.offer(Controls(5))
    page.close()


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


# As Safari does: a context that was running during a call never resumes.
_CALLS_STOP_THE_SOUND = """() => {
  const made = [], Real = AudioContext;
  window.AudioContext = class extends Real { constructor(options) { super(options); made.push(this); } };
  window.takeACall = async () => {
    await made.at(-1).suspend();
    made.at(-1).resume = () => Promise.reject(new DOMException("", "InvalidStateError"));
    await new Promise((done) => setTimeout(done, 1200));
  };
}"""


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


def test_the_talk_button_works_again_after_a_call(room, monkeypatch):
    heard = iter(("a red kite", "a tin drum"))
    monkeypatch.setattr(room.site.phones.scribe, "hear", lambda *_: Said(next(heard)))
    room.hand(BlankSheet("Round 1", 2))
    room.phone.evaluate(_CALLS_STOP_THE_SOUND)
    for number, words in enumerate(("a red kite", "a tin drum"), 1):
        for label in ("Hold to talk", "Listening. Tap to send"):
            expect(room.phone.locator(".talk")).to_have_text(label)
            room.phone.locator(".talk").click()
        expect(room.phone.get_by_label(f"Answer {number}")).to_have_value(words)
        room.phone.evaluate("takeACall()")


def test_moves_and_claims_are_tapped_by_keyboard(room):
    on_cards = (Button(label, "cards") for label in ("Swap", "circles on the top row"))
    room.site.screen.offer(Controls(1, buttons=tuple(on_cards)))
    room.hand(TURN)
    room.press("Swap", "Grid card 4", "Your card 2", "Swap")
    assert room.next_words() == "Swap 4 2"
    room.hand(CLAIM)
    room.press("circles", "Grid card 3", "Grid card 1", "Grid card 2", "Claim")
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
