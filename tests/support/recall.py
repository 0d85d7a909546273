"""Pieces of a Room for Recall conversation about card RR-01."""

from tests.support.table import play

DONE = ("keeper, finished", "yes")
SCARF, BUCKET, CROWN = "stripy scarf on the steps", "dented bucket by the door", "paper crown on the bench"
WHOLE_CARD = (
    SCARF,
    BUCKET,
    CROWN,
    "cracked mug under the table",
    "woolly mitten by the lamp",
    "tiny bell in the shoe",
)


def solo(*replies, **choices):
    return play("recall", *replies, **{"players": "Ana", "cards": "RR-01", **choices})


def sheet(table, seat=0):
    return list(table.game.rounds[-1].sheets[seat])
