"""Spoken play on the virtual sound card, with keeper's own echo and a background of babble."""

import itertools
import time
from dataclasses import dataclass, field

import numpy as np
from rapidfuzz import fuzz

from keeper.speech.audio import Audio
from scripts.benchlib.live import peak_megabytes
from tests.soak.card_people import SCENE_LINE
from tests.soak.games import some_game
from tests.soak.people import RAMBLES
from tests.soak.typed import saved_totals
from tests.support.player import Player, spoken
from tests.support.sound_card import SoundCard

BABBLE_DECIBELS = -20
_REACTS_WITHIN = 6
_STUCK_SECONDS = 100
_TRIES_BEFORE_TYPING = 4


@dataclass
class Findings:
    games: int = 0
    turns: int = 0
    retries: int = 0
    typed: int = 0  # replies that were given up on and typed
    scores: int = 0
    wrong_scores: int = 0
    own_voice: int = 0
    stuck: int = 0
    pause_errors: dict = field(default_factory=lambda: {"Shift Log": [], "scene": []})
    megabytes: list = field(default_factory=list)  # one series a sitting


def babble(seconds=20, talkers=6):
    """Synthetic talkers at once, well below the players."""
    rate, mixed = 16000, np.zeros(seconds * 16000, np.float32)
    for talker, pace in enumerate(np.linspace(0.8, 1.2, talkers)):
        voice = ("piper-john", "system:en-gb", "system:en-us")[talker % 3]
        talk = np.concatenate(
            [spoken(line, float(pace), voice).at_rate(rate).samples for line in RAMBLES[-4:]]
        )
        mixed += np.roll(np.resize(talk, len(mixed)), talker * 3 * rate)
    level = spoken(RAMBLES[0]).samples.std() * 10 ** (BABBLE_DECIBELS / 20)
    return Audio((mixed * level / mixed.std()).astype(np.float32), rate)


def play_spoken(seed, seconds, findings, options=(), log=lambda transcript: None):
    """One launch of keeper, playing the same game again and again until the time is up."""
    arguments, people = some_game(seed, most_players=3, most_rounds=2)
    with SoundCard() as card:
        card.background(babble())
        speaker = card.record()
        with Player(card, *arguments, *options) as player:
            try:
                _Sitting(player, people, findings).play(until=time.monotonic() + seconds)
            finally:
                log(f"{player.transcript}\n{player.errors}")
            _measure_pauses(player, speaker.sounds(apart=0.9), findings.pause_errors)


class _Sitting:
    def __init__(self, player, people, findings):
        self.player, self.people, self.findings = player, people, findings
        self.read, self.keepers_lines, self.awaiting_words = 0, [], False
        self.megabytes, self.counted_retries, self.ignored = [], 0, False
        findings.megabytes.append(self.megabytes)

    def play(self, until):
        repeats = 0
        while self.until_listening(_STUCK_SECONDS):
            while saying := self.people.reply() or self.unanswered():
                if saying.plain == "no" and self.keepers_lines[-1].startswith("Play again?"):
                    self.count_game()
                    if time.monotonic() > until:
                        return
                    saying.plain, saying.own = "yes", ""
                repeats = repeats + 1 if self.people.retries > self.counted_retries else 0
                self.counted_retries = self.people.retries
                if self.say(saying, give_up=repeats >= _TRIES_BEFORE_TYPING):
                    break
        self.findings.stuck += 1

    def unanswered(self):
        """What was just said, if keeper heard something and then did nothing about it."""
        last = self.people.last
        if self.ignored and not (last.chatter or last.mumbled) and not self.reacted(_REACTS_WITHIN):
            self.people.retries += 1
            return self.people.plainly()
        return None

    def say(self, saying, give_up):
        """True once keeper has reacted. A player who gets no reaction says it again."""
        if saying.chatter or saying.mumbled:
            mutter = spoken(saying.text)
            self.awaiting_words = True
            self.player.card.play(
                Audio(mutter.samples[::-1] * 0.3, mutter.rate) if saying.mumbled else mutter
            )
            return self.reacted(2.5)
        self.findings.turns += 1
        for attempt in range(0 if give_up else _TRIES_BEFORE_TYPING):
            self.awaiting_words = True
            self.people.retries += attempt > 0
            self.player.say(saying.plain if attempt else saying.text, pace=0.95 - 0.05 * attempt)
            if self.reacted(_REACTS_WITHIN):
                return True
        self.findings.typed += 1
        self.player.type(saying.plain)
        return True

    def reacted(self, seconds):
        deadline = time.monotonic() + seconds
        while self.read == len(self.player.lines) and time.monotonic() < deadline:
            time.sleep(0.05)
        return self.read < len(self.player.lines)

    def until_listening(self, seconds):
        """Follow keeper until it listens and has nothing more to say."""
        while self.reacted(seconds):
            line = self.player.lines[self.read]
            self.read += 1
            if line.startswith("Heard: "):
                echoes = any(
                    fuzz.ratio(line[7:].lower(), said.lower()) > 75 for said in self.keepers_lines[-3:]
                )
                self.findings.own_voice += echoes and not self.awaiting_words
                self.awaiting_words, self.ignored = False, True
            elif line != "Listening.":
                self.keepers_lines.append(line)
                self.ignored = False
                self.people.hear(line)
            elif not self.reacted(0.3):
                self.note_memory()
                return True
        return False

    def count_game(self):
        meant, saved = self.people.totals(), saved_totals()
        self.findings.games += 1
        self.findings.scores += len(meant)
        self.findings.wrong_scores += sum(saved[name] != total for name, total in meant.items())
        self.findings.retries += self.people.retries
        self.people.retries = self.counted_retries = 0
        self.people.points.clear()

    def note_memory(self):
        self.megabytes.append(round(peak_megabytes(self.player.process.pid)))


def _measure_pauses(player, sounds, errors):
    """Each timed pause, as the speaker's own signal shows it, against what the rules ask for."""
    lines = [(at, line) for at, line in zip(player.times, player.lines, strict=False) if line != "Listening."]
    for (_, before), (at, line) in itertools.pairwise(lines):
        if before.endswith("seconds to study.") and "Swap" in line:
            kind, due = "Shift Log", 15
        elif "Swap" in before and line.startswith(("Update", "Write")):
            kind, due = "Shift Log", 8
        elif SCENE_LINE.fullmatch(before) and SCENE_LINE.fullmatch(line) and _in_a_reading(player, at):
            kind, due = "scene", 1.5
        else:
            continue
        index = min(range(1, len(sounds)), key=lambda i: abs(sounds[i][0] - at))
        errors[kind].append(sounds[index][0] - sounds[index - 1][1] - due)


def _in_a_reading(player, at):
    cues = ("Round ", "Covered.", "The answers are")
    earlier = [line for when, line in zip(player.times, player.lines, strict=False) if when < at]
    return next(line for line in reversed(earlier) if line.startswith(cues)).startswith("Round ")
