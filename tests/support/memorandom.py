"""Pieces of a MemoRandom conversation for Ana, Ben and Cal, with real cards."""

from tests.support.table import play

CALL = "keeper, MemoRandom"
BEN_CALLS = (CALL, "player two")
CLAIMS = ("blue along the top", "twos down the left", "pass")  # Ben, Cal and Ana
LOCKED = (*BEN_CALLS, *CLAIMS, "yes")


def game(*replies, players="Ana,Ben,Cal", rounds=1, **house):
    return play("memorandom", *replies, players=players, rounds=rounds, house={"tier": 2, **house})


def called_by(player, verdict):
    """A round for two, in which the other player passes."""
    return CALL, player, "red on the top row", "pass", "yes", verdict


def locked(table):
    return {
        table.game.setup.seats[seat].name: claim for seat, (claim,) in table.game.rounds[-1].sheets.items()
    }
