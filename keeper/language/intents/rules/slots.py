"""What a command leaves to be filled in: its slots, and which way to turn the pace or the volume."""

from keeper.language.intents.intent import Intent, ScoreChange, type_of
from keeper.language.intents.rules.counting import positions, seconds_in
from keeper.language.intents.rules.scores import with_score_change
from keeper.language.phrasings.remark import Found, Remark

_PARTS = {
    "shelves": "start",
    "answers": "answers",
    "start": "start",
    "line": "line",
    "shelf": "shelf",
    "update": "update",
}
_PAIRS = (
    ("slower", "faster"), ("quieter", "louder"), ("easier", "harder"), ("yes", "no"),
    ("aloud", "on-paper"), ("together", "competing"), ("notes", "no-notes"), ("wilds", "no-wilds"),
)  # fmt: skip
OPPOSITE = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
_TIMED = ("minutes", "timer", "time-left")  # their number is in seconds
_REACH = 3  # words: "you're going a bit fast"


def filled(found: Found, remark: Remark) -> Intent:
    said = remark.part(found.start, found.end)
    is_a_number = found.value.isdigit()
    part = next((_PARTS[word] for word in said.words if word in _PARTS), "")
    kind = _game_wanted(said) if found.name == "switch-game" else part
    kind = said.find("a-theme")[-1].value if found.name == "theme" and said.find("a-theme") else kind
    intent = type_of(found.name)(
        found.name,
        numbers=(int(found.value),)
        if is_a_number
        else seconds_in(said)
        if found.name in _TIMED
        else positions(said),
        players=tuple(int(each.value) for each in said.named),
        kind=found.value if found.value and not is_a_number else kind,
        words=remark.quote(*found.free) if found.free else "",
    )
    return with_score_change(intent, said) if isinstance(intent, ScoreChange) else intent


def _game_wanted(remark: Remark) -> str:
    """Not the one that is being left, as in "Shift Log instead of Room for Recall"."""
    left = {found.end for found in remark.find("leaving-a-game")}
    games = [found.value for found in remark.find("game") if found.start not in left]
    return games[-1] if games else ""


def wishes(remark: Remark) -> set[str]:
    return {_wish(remark, cue) for cue in remark.find("quality", "comparative")}


def _wish(remark: Remark, cue: Found) -> str:
    """ "Too fast" and "not so fast" ask for the opposite. "Nice and fast" and "not fast enough" do not."""
    clause_start = max((at for at in remark.pauses if at <= cue.start), default=0)
    before = remark.part(clause_start, cue.start)
    if cue.name == "comparative":
        return "" if before.find("refusal") and before.starts[-1] < len(before.words) else cue.value
    if remark.words[cue.end : cue.end + 1] == ("enough",):
        return cue.value if remark.find("negation") else ""
    turning = before.find("less-of-it", "complaint", "more-of-it")
    near = [each.name for each in turning if len(before.words) - each.end <= _REACH]
    if not near:
        return ""  # "a bit loud" may be either
    return cue.value if near[-1] == "more-of-it" else OPPOSITE[cue.value]
