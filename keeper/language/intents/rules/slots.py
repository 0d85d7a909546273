"""An intent's slots, filled from the remark in which its phrasing was found."""

from keeper.language.intents.question import Intent
from keeper.language.intents.remark import Found, Remark
from keeper.language.intents.rules.counting import positions
from keeper.language.intents.rules.scores import with_score_change

_PARTS = {
    "shelves": "start",
    "answers": "answers",
    "start": "start",
    "line": "line",
    "shelf": "shelf",
    "update": "update",
}


def filled(found: Found, remark: Remark) -> Intent:
    said = remark.part(found.start, found.end)
    is_a_number = found.value.isdigit()
    intent = Intent(
        found.name,
        numbers=(int(found.value),) if is_a_number else positions(said),
        players=tuple(int(each.value) for each in said.named),
        game=found.value if found.value and not is_a_number else _game_wanted(said),
        part=next((_PARTS[word] for word in said.words if word in _PARTS), ""),
        words=remark.quote(*found.free) if found.free else "",
    )
    return with_score_change(intent, said) if found.name == "change-score" else intent


def _game_wanted(remark: Remark) -> str:
    """Not the one that is being left, as in "Shift Log instead of Room for Recall"."""
    left = {found.end for found in remark.find("leaving-a-game")}
    games = [found.value for found in remark.find("game") if found.start not in left]
    return games[-1] if games else ""
