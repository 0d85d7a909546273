"""Which way to turn the pace, the volume or the difficulty. To a sentence encoder, opposites are alike."""

from keeper.language.intents.remark import Found, Remark
from keeper.language.intents.rules.context import Context

_PAIRS = (("slower", "faster"), ("quieter", "louder"), ("easier", "harder"))
_OPPOSITE = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
_REACH = 3  # words: "you're going a bit fast"
_LIKELY = 0.4  # for a pair together


def wished_degree(context: Context) -> str | None:
    """ "" when the words point both ways, and None when they leave it to likeness."""
    likeliest, remark = context.likeliest("play"), context.remark
    pair = {likeliest, _OPPOSITE.get(likeliest)}
    if None in pair or sum(max(context.scores("play")[str(name)], 0) for name in pair) < _LIKELY:
        return None
    wishes = {_wish(remark, cue) for cue in remark.find("quality", "comparative")} & pair
    return None if not wishes else wishes.pop() if len(wishes) == 1 else ""


def _wish(remark: Remark, cue: Found) -> str:
    """ "Too fast" and "not so fast" ask for the opposite. "Nice and fast" and "not fast enough" do not."""
    clause_start = max((at for at in remark.pauses if at <= cue.start), default=0)
    turning = ("less-of-it",) if cue.name == "comparative" else ("less-of-it", "complaint", "more-of-it")
    before = remark.part(clause_start, cue.start).find(*turning)
    near = [each.name for each in before if cue.start - clause_start - each.end <= _REACH]
    if remark.words[cue.end : cue.end + 1] == ("enough",):
        return cue.value if remark.find("negation") else ""
    if not near:
        return cue.value if cue.name == "comparative" else ""  # "a bit loud" may be either
    return cue.value if near[-1] == "more-of-it" else _OPPOSITE[cue.value]
