"""The real `keeper play`, with its web site on loopback."""

import re
from types import SimpleNamespace

from tests.support.player import Player
from tests.support.sound_card import until


def play_with_phones(*arguments, card=None):
    return with_phones("play", *arguments, card=card)


def with_phones(*arguments, card=None):
    """Without a sound card, the game is typed."""
    web = ["--screen", "--phones", "--address", "127.0.0.1", "--port", "0"]
    return Player(card or SimpleNamespace(env=None), *arguments, *web, *([] if card else ["--typed"]))


def address(keeper, page):
    """`page` is "Screen" or "Phones"."""
    return until(lambda: re.search(rf"{page}: (\S+)\n", keeper.errors), 60, "keeper's address")[1]
