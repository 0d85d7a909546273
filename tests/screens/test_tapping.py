"""Evenings played by tapping alone in Chromium, against the real `keeper`.

Each `look` holds to axe a state that test_pages.py lacks.
With KEEPER_SCREENSHOTS set, it leaves a picture in the test's folder.
"""

import os
import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV, accessibility_faults, find_chromium, join, open_browser, open_page
from tests.support.game import address, with_phones
from tests.support.player import Player
from tests.support.sound_card import until

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not find_chromium(), reason="needs Chromium")]

SMALL = {"width": 360, "height": 560}
CARD = re.compile(r"(?:blue|red|yellow) (?:circle|square|triangle) \d")
A_READING = 180_000


class Evening:
    def __init__(self, stack, browser, folder):
        self.errors, self._stack, self._browser, self._folder = [], stack, browser, folder

    def start(self, *arguments, aloud=False):
        self.keeper = self._stack.enter_context(with_phones(*arguments, aloud=aloud))
        return open_page(self._browser, address(self.keeper, "Screen"), TV, self.errors)

    def start_screen(self, *arguments):
        keeper = Player(SimpleNamespace(env=None), *arguments, "--typed", "--screen", "--port", "0")
        self.keeper = self._stack.enter_context(keeper)
        return open_page(self._browser, address(self.keeper, "Screen"), TV, self.errors)

    def resume(self):
        """With none of the options that the game had."""
        keeper = Player(SimpleNamespace(env=None), "resume", "--typed", "--no-waits")
        self.keeper = self._stack.enter_context(keeper)

    def join(self, name):
        return join(self._browser, address(self.keeper, "Phones"), name, self.errors, SMALL)

    def new_phone(self):
        return open_page(self._browser, address(self.keeper, "Phones"), SMALL, self.errors)

    def look(self, *pages):
        for page in pages:
            if os.environ.get("KEEPER_SCREENSHOTS"):
                page.screenshot(path=self._folder / f"{len(list(self._folder.glob('*.png'))):02}.png")
            assert accessibility_faults(page) == []


@pytest.fixture
def evening(tmp_path):
    with open_browser() as browser, ExitStack() as stack:
        evening = Evening(stack, browser, tmp_path)
        yield evening
        print(evening.keeper.transcript, evening.keeper.errors)  # shown only if the test has failed
        assert evening.errors == []


def button(page, name):
    return page.get_by_role("button", name=re.compile(rf"^\W*{re.escape(name)}(?!\w)")).last


def tap(page, *names):
    for name in names:
        button(page, name).click(timeout=A_READING)


def double_tap(page, name):
    """The second lands wherever the first did, on whatever is there by then."""
    button(page, name).click(trial=True, timeout=A_READING)
    box = button(page, name).bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=60)


def tap_together(name, *pages):
    """Each request is held until all have been made."""
    held = []
    for page in pages:
        page.route("**/tap", lambda route: held.append(route), times=1)
        tap(page, name)
    until(lambda: pages[0].wait_for_timeout(20) or len(held) == len(pages))
    for route in held:
        route.continue_()


def say(page, words):
    tap(page, "More")
    page.get_by_label("Type anything").fill(words)
    tap(page, "Send")


def choices(page):
    return page.get_by_role("group", name="Choices").get_by_role("button")


def test_shift_log_from_the_first_question_to_playing_again(evening):
    options = "--cards SL-01 --readings 1 --gap 4 --answer-time 120"
    tv = evening.start("play", "shift", *options.split(), aloud=True)
    expect(tv.get_by_role("img", name="QR code")).to_be_visible(timeout=A_READING)
    ana, ben = evening.join("Ana"), evening.join("Ben")
    tap(ana, "Everyone is in")
    tap_together("1", ana, ben)
    tap(ben, "Options")
    expect(button(tv, "One reading")).to_have_attribute("aria-pressed", "true")
    evening.look(tv, ana)
    tap(tv, "Done", "Start the game")

    tap(ben, "cup", "leaf")
    expect(tv.locator("#waiting")).to_have_text("Waiting for Ana, Ben")
    say(ana, "keeper ready")
    expect(tv.locator("#waiting")).to_have_text("Waiting for Ben")
    tap(ana, "Pause")
    expect(button(ben, "bell")).to_be_disabled()
    evening.look(tv, ben)
    tap(tv, "Go on", "Those without phones")
    evening.keeper.wait_for("The clock runs on for Ben")
    ben.reload()
    tap(ben, "bell")
    double_tap(ben, "I’ve finished")

    expect(ben.locator(".marked h2")).to_have_text("Ben 3 points", timeout=A_READING)
    expect(choices(tv).first).to_have_text("0", timeout=A_READING)
    tap(ana, "4", "Next")
    expect(tv.locator("#waiting")).to_have_text("Waiting for Ben")
    tap(ben, "Next")
    expect(tv.locator(".standings li")).to_have_text(["Leading: Player 3 4", "Ben 3", "Ana 0"])
    tap(ana, "No")
    evening.keeper.wait_for("Goodbye, Ana")
    evening.look(ana)
    tap(ben, "Yes")
    expect(tv.locator("#round")).to_have_text("Round 1 of 1")
    assert "Time." not in evening.keeper.lines


def test_memorandom_survives_double_taps_a_pause_and_a_change_of_claim(evening):
    options = "--players Ana,Ben,Cal --rounds 1 --tier 4 --no-wilds --seed 1"
    tv = evening.start("play", "memorandom", *options.split(), aloud=True)
    ana, ben, cal = map(evening.join, ("Ana", "Ben", "Cal"))
    tap(ana, "Start the game")
    tap(ben, "Sneak", "Grid card 1", "Grid card 2")
    evening.look(ben)
    double_tap(ben, "Sneak")
    expect(ben.get_by_role("heading", level=1)).to_have_text("Your Sneak")
    evening.look(ben)
    tap(ana, "Pause")
    expect(button(ben, "Put them back")).to_be_disabled()
    tap(cal, "Go on")
    tap(ben, "Put them back")

    double_tap(cal, "Call")
    tap(cal, "Call")
    expect(cal.get_by_role("heading", level=1)).to_have_text("Your claim")
    tap(cal, "Take back the call")
    expect(choices(cal)).to_have_text(["Yes", "No"])
    say(ana, "yes")
    expect(ana.locator("#told")).to_have_text("That is for Cal to answer.")
    expect(choices(ana)).to_have_count(0)
    tap(cal, "No", "Grid card 1", "Grid card 11", "red")
    assert button(cal, "Claim").evaluate(
        "node => node.getBoundingClientRect().bottom <= innerHeight && !scrollY"
    )
    evening.look(cal)
    tap(cal, "Claim", "Change my claim", "Grid card 2", "Grid card 3", "twos", "Claim")
    expect(cal.locator(".seat .prompt")).to_have_text("You have claimed twos on the top row.")
    tap(ana, "Grid card 4", "Grid card 8", "blue", "Claim")
    assert not CARD.search(" ".join(tv.wire))
    tap(ana, "Change my claim")
    tap(ben, "Pass")
    expect(button(ben, "Lock my claim")).to_be_in_viewport()
    expect(tv.locator("#waiting")).to_have_text("Waiting for Ana")
    expect(tv.locator("#clock")).to_be_hidden()
    tap(ana, "Back")
    expect(tv.locator("#clock")).to_be_visible()
    tap(tv, "Lock my claim")
    expect(tv.locator(".claims .who")).to_have_text(
        [re.compile("Cal twos on the top row"), re.compile("Ana blue"), re.compile("Ben pass")],
        timeout=A_READING,
    )
    expect(tv.locator(".held .playing")).to_have_count(6)
    evening.look(ana)


def test_recall_with_a_crash_a_new_phone_a_latecomer_and_an_appeal(evening, home):
    options = "--no-waits --players Ana,Ben --cards RR-01,RR-02"
    tv = evening.start("play", "recall", *options.split())
    ana, ben = evening.join("Ana"), evening.join("Ben")
    tap(ana, "Start the game")
    ana.get_by_label("Answer 1").fill("striped snake on the stairs")
    ben.get_by_label("Answer 1").fill("tiny bell in the shoe")
    until(lambda: ana.wait_for_timeout(50) or all(word in _kept(home) for word in ("snake", "shoe")))
    evening.keeper.process.kill()
    expect(ana.get_by_role("alert")).to_contain_text("Out of touch")
    ana.get_by_label("Answer 2").fill("a walrus on the moon")
    ben.close()

    evening.resume()
    expect(ana.get_by_role("alert")).to_be_empty(timeout=A_READING)
    ben = evening.new_phone()
    expect(button(ben, "I’m Ben")).to_be_visible()
    evening.look(ben)
    tap(ben, "I’m Ben")
    expect(ana.locator("#prompt")).to_contain_text("Is that Ben?")
    evening.look(ana, ben)
    assert "shoe" not in " ".join(ben.wire)
    tap(ana, "Yes")
    expect(ben.get_by_label("Answer 1")).to_have_value("tiny bell in the shoe")
    expect(ana.get_by_label("Answer 2")).to_have_value("a walrus on the moon")

    mo = evening.join("Mo")
    expect(mo.locator("#told")).to_contain_text("from the next round")
    say(mo, "keeper cancel this round")
    expect(mo.locator("#told")).to_contain_text("for the players to say")
    evening.look(mo)
    for page in (ana, ben):
        tap(page, "I’ve finished")
    expect(mo.get_by_label("Answer 1")).to_be_visible()
    tap(ana, "Scores & rules")
    ana.get_by_text("The last round").click()
    expect(ana.locator("dialog .marked")).to_contain_text("striped snake")
    assert "tiny bell in the shoe" not in " ".join(ana.wire).replace("A tiny bell in the shoe", "")
    evening.look(ana)
    tap(ana, "Close")

    tap(mo, "More")
    evening.look(mo)
    tap(mo, "Leave the game", "Yes, leave")
    expect(mo.get_by_role("alert")).to_have_text("You have left the game.")
    ana.get_by_label("Answer 1").fill("a walrus on the moon")
    for page in (ana, ben):
        tap(page, "I’ve finished")
    expect(tv.locator("#prompt")).to_have_text("Play again?")
    tap(ana, "That should count", "3")
    expect(ben.locator("#prompt")).to_contain_text('Ana asks: Accept "a walrus on the moon"')
    evening.look(ben)
    tap(ben, "Yes")
    expect(ana.locator(".marked h2")).to_have_text("Ana 1 point")
    tap(ben, "More", "Change an earlier score", "1", "Ben", "6")
    expect(ana.locator("#prompt")).to_contain_text("Ben asks: Change Ben from 1 to 6")
    expect(choices(ben)).to_have_count(0)
    tap(ana, "Yes")
    expect(tv.locator(".standings li").first).to_have_text("Leading: Ben 6")


def test_the_laptops_page_alone_learns_and_finishes_a_solo_game(evening):
    tv = evening.start_screen("play", "--no-waits", "--cards", "RR-01", "--rounds", "1")
    type_in(tv, "I'm Sam")
    tap(tv, "Explain the rules")
    expect(tv.locator(".said")).to_contain_text("You'll hear six lines")
    evening.look(tv)
    tap(tv, "Go on")
    expect(tv.get_by_role("heading")).to_have_text("Sam")
    type_in(tv, "a stripy scarf on the steps")
    evening.look(tv)
    tap(tv, "Finished", "Yes")
    expect(tv.locator("#prompt")).to_have_text("Play again?")
    tap(tv, "More", "Make a page to print")
    with tv.expect_popup() as opened:
        tv.get_by_role("link", name="The page to print").click()
    expect(opened.value.locator("main")).to_contain_text("Sam offered: a stripy scarf on the steps.")
    evening.look(opened.value)


def type_in(page, words):
    page.get_by_label("Type your answer").fill(words)
    page.keyboard.press("Enter")


def _kept(home):
    return (home / "phones.json").read_text() if (home / "phones.json").exists() else ""
