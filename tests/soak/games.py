"""A seeded game of any kind: its command line, and the people who will play it."""

from random import Random

from tests.soak.card_people import RecallPeople, ShiftPeople
from tests.soak.memorandom_people import TIERS, MemoRandomPeople
from tests.soak.party import Party

NAMES = ("Ana", "Ben", "Cal", "Dee", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lou")
GAMES = ("recall", "shift", "memorandom")


def some_game(seed, most_players=12, most_rounds=4, quarrelsome=True, eventful=False):
    chance, game = Random(seed), GAMES[seed % len(GAMES)]
    if game == "memorandom":
        tier = chance.choice(list(TIERS))
        names = NAMES[: chance.randint(2, min(most_players, (30 - TIERS[tier][0] ** 2) // 2))]
        options = ["--tier", tier, *_perhaps(chance, "--track-moves")]
        to_five = tier == 1 and most_rounds > 3 and chance.random() < 0.3
        options += ["--five-points"] if to_five else ["--rounds", chance.randint(1, most_rounds)]
        people = MemoRandomPeople(names, chance, quarrelsome=quarrelsome, tier=tier)
    else:
        names = NAMES[: chance.randint(1, most_players)]
        options = _card_options(chance, game, names, most_rounds)
        coop = len(names) > 1 and ("--coop" in options or (game == "shift" and "--notes" in options))
        people = (RecallPeople if game == "recall" else ShiftPeople)(names, chance, coop, quarrelsome)
    if eventful:
        people.party = Party(
            people, seed, min(12, (30 - people.side**2) // 2) if game == "memorandom" else 12
        )
    return ["play", game, "--players", ",".join(names), "--seed", str(seed), *map(str, options)], people


def _card_options(chance, game, names, most_rounds):
    speakers = chance.sample(names, chance.randint(0, len(names)))
    privacy = chance.choice(
        ["open", "open", "headset", "card-each", *(["early-headset"] * (game == "recall"))]
    )
    options = ["--readings", chance.randint(1, 3), *_perhaps(chance, "--notes", 0.1)]
    options += _perhaps(chance, "--coop") or ["--dictate", ",".join(speakers) or "none", "--privacy", privacy]
    if 1 < len(names) <= most_rounds * 3 and chance.random() < 0.2:
        return [*options, "--human-reader"]
    return [*options, "--rounds", chance.randint(1, most_rounds), *_perhaps(chance, "--new-cards", 0.1)]


def _perhaps(chance, flag, share=0.25):
    return [flag] if chance.random() < share else []
