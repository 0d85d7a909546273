"""Whole games of the real `keeper play`, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from keeper.speech.audio import write_wav
from keeper.speech.models.store import fetch_all
from keeper.speech.recognisers.choice import models_needed
from tests.support.browser import TV, accessibility_faults, find_chromium, join, open_browser, open_page
from tests.support.game import address, play_with_phones
from tests.support.player import spoken

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not find_chromium(), reason="needs Chromium")]

DICTATED = "A paper crown on the bench."
CARD = re.compile(r"(?:blue|red|yellow) (?:circle|square|triangle) \d")


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    fetch_all(models_needed(None))  # a typed game offers a talk button only if they are here
    recording = tmp_path_factory.mktemp("microphone") / "answer.wav"
    write_wav(recording, spoken(DICTATED))
    with open_browser(recording) as browser:
        yield browser


@pytest.fixture
def errors():
    errors = []
    yield errors
    assert errors == []


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def while_writing(bodies):
    sent = [body for body in bodies if json.loads(body).get("draft")]
    assert sent
    return " ".join(sent)


def test_three_phones_type_reload_and_dictate_beside_a_sheet_of_paper(browser, errors):
    options = "--no-waits --players Ana,Ben,Cal,Dee --dictate none --rounds 1 --cards RR-01"
    with play_with_phones("recall", *options.split()) as keeper:
        tv = open_page(browser, address(keeper, "Screen"), TV, errors)
        ana, ben, cal = (
            join(browser, address(keeper, "Phones"), name, errors) for name in ("Ana", "Ben", "Cal")
        )
        wires = [page.wire for page in (tv, ana, ben, cal)]
        expect(tv.get_by_role("list", name="Joined")).to_have_text("AnaBenCal")
        press(ana, "Everyone is in")
        keeper.wait_for("explain the rules")
        press(ben, "Start the game")
        expect(tv.get_by_role("heading")).to_have_text("Covered")

        ana.get_by_label("Answer 1").fill("stripy scarf on the steps")
        ana.get_by_label("Answer 2").fill("<b>a purple walrus</b>")
        press(ana, "I’ve finished")

        ben.get_by_label("Answer 1").fill("tiny bell in the shoe")
        ben.reload()
        expect(ben.get_by_label("Answer 1")).to_have_value("tiny bell in the shoe")
        ben.get_by_label("Answer 2").fill("cracked mug under the table")
        press(ben, "I’ve finished")

        cal.get_by_role("button", name="Hold to talk").hover()
        cal.mouse.down()
        expect(cal.locator(".talk")).to_contain_text("Listening")
        cal.wait_for_timeout(1000 * spoken(DICTATED).seconds + 1000)
        cal.mouse.up()
        expect(cal.get_by_label("Answer 1")).not_to_be_empty(timeout=90_000)
        expect(cal.locator(".note")).to_contain_text("crown on the bench")
        assert accessibility_faults(cal) == []
        press(cal, "I’ve finished")
        expect(cal.get_by_role("button", name="Change my answers")).to_be_visible()
        covered = " ".join(body for body in wires[0] if '"Covered"' in body)
        keeper.type("keeper finished")

        expect(ana.locator(".marked")).to_contain_text("<b>a purple walrus</b>")
        expect(tv.locator("#caption")).to_have_text("Score for Dee?")
        expect(tv.locator("main")).to_contain_text("A dented bucket by the door.")
        keeper.type("3")
        expect(tv.locator(".standings li")).to_have_text(["Leading: Dee 3", "Ben 2", "Ana 1", "Cal 1"])

    own_words = ("walrus", "mug", "crown")
    assert not any(word in covered for word in ("bucket", *own_words))
    for own, wire in zip(own_words, wires[1:], strict=True):
        assert [word for word in ("bucket", *own_words) if word in while_writing(wire)] == [own]
    assert "walrus" not in " ".join(wires[2] + wires[3])


def test_memorandom_with_no_cards_shows_each_player_only_their_hand_and_their_sneak(browser, errors):
    options = "--no-waits --players Ana,Ben --rounds 1 --tier 1 --no-wilds --seed 1"
    with play_with_phones("memorandom", *options.split()) as keeper:
        tv = open_page(browser, address(keeper, "Screen"), TV, errors)
        phones = {name: join(browser, address(keeper, "Phones"), name, errors) for name in ("Ana", "Ben")}
        keeper.wait_for("explain the rules")
        keeper.type("no")
        first = phones.pop(re.search(r"(\w+)'s turn\.$", keeper.wait_for(r"'s turn\.$"))[1])
        (second,) = phones.values()

        for name in ("Sneak", "Grid card 1", "Grid card 2", "Sneak"):
            press(first, name)
        expect(first.get_by_role("heading", level=1)).to_have_text("Your Sneak")
        sneak = CARD.findall(first.get_by_role("region", name="The grid").inner_text())
        expect(tv.locator(".touched")).to_have_count(2)
        press(first, "Put them back")
        expect(first.locator(".grid .back")).to_have_count(4)

        for _ in ("choose", "confirm"):
            press(second, "Call")
        for name in ("Grid card 1", "Grid card 2", sneak[0].split()[0], "Claim"):
            press(second, name)
        hands = {page: CARD.findall(page.locator(".hand").inner_text()) for page in (first, second)}
        expect(first.get_by_role("button", name="Pass")).to_be_visible()
        sent = {page: set(CARD.findall(" ".join(page.wire))) for page in (tv, first, second)}
        assert sent == {tv: set(), first: {*hands[first], *sneak}, second: set(hands[second])}
        assert (len(sent[first]), len(sent[second])) == (4, 2)

        press(first, "Pass")
        colour = sneak[0].split()[0]
        good = colour in sneak[1] and any(colour in card for card in hands[second])
        caller = tv.locator(".standings li", has_text=second.locator("#me").inner_text())
        expect(caller.locator("b")).to_have_text("1" if good else "-1")
