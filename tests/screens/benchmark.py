"""How closely the shared screen follows the voice, and what twelve phones dictating at once cost.

    python -m tests.screens.benchmark [--recogniser NAME]

It plays one round of Shift Log and one of Room for Recall with the real `keeper play`, on the virtual sound
card. The guests' speech is synthetic.
"""

import os
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from keeper.games.shift import ANSWER_SECONDS, GAP_SECONDS
from keeper.storage.decks import builtin_deck
from tests.support.browser import TV, open_browser, open_page
from tests.support.game import address, with_phones
from tests.support.player import spoken
from tests.support.site import WireGuest
from tests.support.sound_card import SoundCard
from tests.support.views import NAMES

CHIME_SECONDS = 0.25  # longer than the listening chime, and shorter than it and the breath before it

# A frame has been drawn by the time that the one after it begins.
_NOTE_EACH_CAPTION = """() => {
    window.drawn = [];
    const caption = document.getElementById("caption");
    new MutationObserver(() => {
        const text = caption.textContent;
        requestAnimationFrame(() => requestAnimationFrame(() => drawn.push([text, Date.now()])));
    }).observe(caption, { childList: true });
}"""


def main():
    with tempfile.TemporaryDirectory() as home, SoundCard(echo_ms=None) as card:
        os.environ["KEEPER_HOME"] = home
        card.hiss()
        shift_log(card)
        room_for_recall(card)


def shift_log(card):
    shift = builtin_deck().shifts[0]
    row = recording(", ".join(shift.final))
    speaker = card.record()
    with open_browser() as browser, twelve_at(card, "shift", shift.code) as (keeper, each_guest):
        tv = open_page(browser, address(keeper, "Screen"), TV, [])
        tv.evaluate(_NOTE_EACH_CAPTION)
        # Everyone speaks as the time starts, and again just before it ends.
        each_guest(lambda guest: dictate(guest, [row, row], apart=ANSWER_SECONDS - 3))
        keeper.wait_for(rf"^{NAMES[-1]}: \d out of", 300)
        to_monotonic = time.monotonic() - time.time()
        drawn = [(text, at / 1000 + to_monotonic) for text, at in tv.evaluate("drawn")]
        print(f"Shift Log: {points(keeper)} of {5 * len(NAMES)} points")
    report_timing(speaker, drawn)


def report_timing(speaker, drawn):
    lines = speaker.sounds(apart=0.7)
    starts, lags = {}, []
    for text, at in drawn:
        if "Time." not in starts and re.match(r"Shelf \d, |Update|Write|Time", text):
            starts[text] = nearest(lines, at)[0]
            lags.append(at - starts[text])
    print(f"Screen after voice, {len(lags)} lines: median {ms(statistics.median(lags))}", end=", ")
    print(f"from {ms(min(lags))} to {ms(max(lags))}")

    def silence_before(start, chimed=False):
        ends = [end for _, end in speaker.sounds(apart=0.1) if end < start]
        return start - max(end for end in ends if end <= ends[-1] - chimed * CHIME_SECONDS)

    gaps = [silence_before(start) for text, start in starts.items() if re.match("Update [2-5]|Write", text)]
    print(f"Gaps between updates: out by {', '.join(ms(gap - GAP_SECONDS) for gap in gaps)}")
    error = silence_before(starts["Time."], chimed=True) - ANSWER_SECONDS
    print(f"Time to answer, with twelve dictating: out by {ms(error)}")


def room_for_recall(card):
    scene = builtin_deck().scenes[0]
    entries = [recording(str(line)) for line in scene.lines]
    with twelve_at(card, "recall", scene.code) as (keeper, each_guest):
        began = min(each_guest(lambda guest: dictate(guest, entries, finish=True)))
        keeper.wait_for("The answers are", 600)
        took = time.monotonic() - began
        print(f"Room for Recall: {len(entries) * len(NAMES)} recordings heard in {took:.0f} s")
        sheets = each_guest(lambda guest: guest.state()["private"]["answers"])
        for (text, verdict), count in Counter((a["text"], a["verdict"]) for s in sheets for a in s).items():
            print(f"  on {count} sheets, {verdict}: {text}")


@contextmanager
def twelve_at(card, game, code):
    options = [game, "--players", ",".join(NAMES), "--rounds", 1, "--cards", code, *sys.argv[1:]]
    with ThreadPoolExecutor(len(NAMES)) as room, with_phones("play", *options, card=card) as keeper:
        guests = [WireGuest(address(keeper, "Phones"), name) for name in NAMES]
        keeper.wait_for("explain the rules")
        keeper.prompt()
        guests[0].say("no")
        yield keeper, lambda act: list(room.map(act, guests))


def dictate(guest, recordings, apart=0, finish=False):
    """Returns when it began."""
    guest.wait_for(lambda state: state["draft"])
    began = time.monotonic()
    for take, (samples, rate) in enumerate(recordings):
        while (left := began + take * apart - time.monotonic()) > 0:
            time.sleep(min(left, 5))
            guest.state()
        guest.dictate(samples, rate, take).raise_for_status()
    if finish:
        guest.write({}, done=True)
    guest.wait_for(lambda state: not state["draft"])
    return began


def recording(text):
    audio = spoken(text).at_rate(48000)
    return (audio.samples * 32767).astype("<i2").tobytes(), audio.rate


def points(keeper):
    return sum(int(found[1]) for line in keeper.lines if (found := re.match(r"\w+: (\d) out of", line)))


def nearest(sounds, moment):
    return min(sounds, key=lambda sound: abs(sound[0] - moment))


def ms(seconds):
    return f"{1000 * seconds:+.0f} ms"


if __name__ == "__main__":
    main()
