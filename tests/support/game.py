"""The real `keeper play`, with its web site on loopback."""

import re
from types import SimpleNamespace

from tests.support.player import Player
from tests.support.sound_card import until


def play_with_phones(*arguments):
    return with_phones("play", *arguments)


def with_phones(*arguments, card=None, aloud=False):
    """It is typed, unless it has a sound card or is to be played `aloud` in a virtual room."""
    web = ["--screen", "--phones", "--address", "127.0.0.1", "--port", "0"]
    typed, module = [] if card or aloud else ["--typed"], "tests.support.hurried" if aloud else "keeper"
    return Player(card or SimpleNamespace(env=None), *arguments, *web, *typed, module=module)


def address(keeper, page):
    """`page` is "Screen" or "Phones"."""
    return until(lambda: re.search(rf"{page}: (\S+)\n", keeper.errors), 60, "keeper's address")[1]
