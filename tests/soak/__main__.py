"""Seeded games with simulated players who ramble, mumble, interrupt and dispute."""

import argparse
import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

# One of each game, with players who dictate.
SPOKEN_SEEDS = (12, 34, 8)


def main():
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="typed games (default: 1000)")
    parser.add_argument("--kills", type=int, default=100, help="kills at random moments (default: 100)")
    parser.add_argument("--minutes", type=float, default=60, help="of spoken play (default: 60)")
    parser.add_argument("--sittings", type=int, choices=(1, 2, 3), default=3, help="that share those minutes")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--recogniser", metavar="NAME")
    parser.add_argument("--transcripts", metavar="FILE", type=Path, help="keep what was said in spoken play")
    options = parser.parse_args()
    faults = 0
    for part, amount in ((typed, options.games), (killed, options.kills), (spoken, options.minutes)):
        with tempfile.TemporaryDirectory() as home:
            os.environ["KEEPER_HOME"] = home
            faults += part(options) if amount else 0
    return 1 if faults else 0


def typed(options):
    from tests.soak.typed import play_typed

    faults, own, rephrased, events = 0, 0, 0, Counter()
    for seed in range(options.seed, options.seed + options.games):
        try:
            people = play_typed(seed)
            own, rephrased = own + people.own_wordings, rephrased + people.rephrased
            events.update(filter(None, people.party.happened.values() if people.party else ()))
        except AssertionError as failure:
            faults += 1
            print(f"Seed {seed}:\n{failure}", file=sys.stderr)
    print(f"Typed: {options.games} games, {faults} with a dead end or a wrong total")
    print(f"  {own} remarks in the players' own words, of which {rephrased} had to be put plainly")
    print(f"  comings and goings: {dict(events)}")
    return faults


def killed(options):
    from tests.soak.kills import play_with_kills

    kills = games = faults = 0
    while kills < options.kills and faults < 10:
        try:
            kills += play_with_kills(options.seed + games, min(5, options.kills - kills))
        except AssertionError as failure:
            faults += 1
            print(f"Seed {options.seed + games}: {failure}", file=sys.stderr)
        games += 1
    print(f"Kills: {kills} in {games} games, {faults} games with a loss")
    return faults


def spoken(options):
    from tests.soak.spoken import Findings, play_spoken

    def log(transcript):
        if options.transcripts:
            with options.transcripts.open("a", encoding="utf-8") as file:
                print(transcript, file=file, end="\n\n")

    found, chosen = Findings(), ["--recogniser", options.recogniser] if options.recogniser else []
    began = time.monotonic()
    for sitting, seed in enumerate(SPOKEN_SEEDS[: options.sittings], 1):
        ends = began + options.minutes * 60 * sitting / options.sittings
        play_spoken(seed + 3 * options.seed, ends - time.monotonic(), found, chosen, log)
    print(f"Spoken play took {(time.monotonic() - began) / 60:.0f} minutes")
    print(f"Spoken: {found.games} games, {found.turns} turns, {found.retries} retries, {found.typed} typed")
    print(f"  final scores that differ from what was meant: {found.wrong_scores} of {found.scores}")
    print(f"  own voice taken as input: {found.own_voice}; dead ends: {found.stuck}")
    late = 0
    for kind, errors in found.pause_errors.items():
        late += (off := sum(abs(error) > 0.05 for error in errors))
        worst = max(map(abs, errors), default=0) * 1000
        print(f"  {kind} pauses: {len(errors)}, {off} off by over 50 ms, worst {worst:.0f} ms")
    for series in filter(None, found.megabytes):
        quarters = ", ".join(str(series[(len(series) - 1) * each // 4]) for each in (1, 2, 3, 4))
        print(f"  peak memory of all processes, by the end of each quarter of a sitting: {quarters} MB")
    return found.wrong_scores + found.own_voice + found.stuck + late


sys.exit(main())
