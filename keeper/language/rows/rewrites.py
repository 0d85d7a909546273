"""The many ways of saying a row, rewritten into a few plain words."""

import re
from collections.abc import Callable, Sequence

from keeper.games.shift import OBJECTS, SHELVES

_Rule = tuple[str, str | Callable[[re.Match[str]], str]]

_N = "[1-5]"
_OBJECT = f"(?:{'|'.join(OBJECTS)})"
_VALUE = f"(?:{'|'.join(OBJECTS)}|blank)"
_BLANK = "(?:blank|dunno)"
_FEW = "(two|three|four|[234])(?= (?:shelves|boxes|are|were|blank|i|go|do|no|,|$))"
_ORDINAL = r"first|second|third|fourth|fifth|middle|last|final|\d(?:st|nd|rd|th)"
_UNDO = "(?:scratch|strike|scrap|forget|cancel|ignore)"
_GAP = r"(?: \w+){0,2}?"

_CORRECTIONS: list[_Rule] = [
    (rf"{_UNDO} (?:all (?:of )?that|it all|everything)|from the (?:top|beginning|start)", "restart"),
    (r"(?:start|begin|try|go|do) (?:that |it )?(?:all )?(?:again|over|afresh)", "restart"),
    (rf"(?:{_UNDO}|make|change) (?:that|it)(?: to)?(?! one)|i meant?|i tell a lie", "no"),
    (r"or (?:rather|no|wait|actually)|oops|whoops|nope|nah|correction|rather(?! than)", "no"),
    (r"my (?:mistake|bad)|i should say|pardon(?: me)?|excuse me|take that back|(?:that is )?wrong", "no"),
    (r"sorry|actually|(?:hang|hold) (?:on|up)|(?:on )?second thoughts?", "wait"),
    (r"(?:swap|switch) (?:the )?last (?:two|2)", "swap 4 and 5"),
    (r"(?:swap|switch) (?:the )?first (?:two|2)", "swap 1 and 2"),
]
_FILLERS: list[_Rule] = [
    (r"(?:a|one) (?:second|sec|moment|minute)(?! shelf)|final answer|at last|at first(?! shelf)", ""),
    (r"(?:go|come|carry) on|or (?:something|so|not)|(?:was|is) not it|of course", ""),
    (r"no (?:doubt|cap|lie|joke|way|problem|question|wonder|pressure|promises)|not bad", ""),
    (r"all (?:five|5)", "all"),
]
_POSITIONS: list[_Rule] = [
    (r"(?:five|5|right|last) (?:down |back )?(?:to|through) (?:shelf )?(?:one|1|left|first)", "backwards"),
    (r"in reverse|reverse order|backward", "backwards"),
    (r"(?:one|1|left|first) (?:up )?(?:to|through|thru) (?:shelf )?(?:five|5|right|last)", ""),
    (r"(?:second|2nd|next) (?:to |from )?(?:the )?(?:last|end|right)|last but one", "fourth"),
    (r"(?:one )?before (?:the )?last", "fourth"),
    (r"(?:second|2nd) from (?:the )?left", "second"),
    (r"(?:third|3rd) (?:to|from) (?:the )?(?:last|end|right|left)", "third"),
    (r"(?:at|on) the (?:very )?(?:end|far end|right)|far right|end shelf|last but not least", "on last"),
    (r"(?:at|on) the (?:very )?(?:start|beginning|front|left)|far left", "on first"),
    (r"(?:start|begin)(?:s|ning|ing|ed)? (?:off )?with|to (?:start|begin)", "first"),
    (r"(?:end|finish)(?:s|es|ing|ed)? (?:off )?with|to finish|end one", "last"),
    (rf"({_ORDINAL}|next|this|that|other|which|every|hard|tricky|only|easy) one", r"\1"),
    (rf"first {_FEW}", r"firstfew \1"),
    (rf"(?:last|final) {_FEW}", r"lastfew \1"),
]
_BLANKS: list[_Rule] = [
    (r"(?:do|can|did|could) not(?: \w+)? (?:know|remember|recall|think|say|tell|get|catch)", "dunno"),
    (r"have not (?:got )?(?:a clue|the foggiest|the faintest)|not(?: \w+)? (?:sure|certain)", "dunno"),
    (r"(?:no|not a) (?:idea|clue|answer|guess)|idk|unsure|forg[eo]t(?:ten)?|who knows", "dunno"),
    (r"lost track|beats me|goodness knows|god knows|missed", "dunno"),
    (rf"leave (?:it|that|this)(?: out| blank| empty)?(?! {_OBJECT} blank)", "blank"),
    (rf"leave(?=(?: (?!{_OBJECT})\w+){{0,4}} (?:blank|empty|out|gap|space))|leave(?= shelf \w+ $)", ""),
    (r"skip(?:ped)?|pass|empty|nothing|gap|space|miss|dash|unknown|question mark|x|something|nil", "blank"),
    (r"none of them|(?:the )?(?:rest|others|remainder)|(?:any|all) of (?:them|it)|any more", "rest"),
    (r"(?:any|every)thing(?: else)?|blank else|that (?:is )?all|only (?:remember|know)", "rest"),
    (r"all i (?:can )?(?:remember|know|have|got)|all blank", "rest"),
    (r"none|null", "blank"),
]
BEFORE_NUMBERS = _CORRECTIONS + _FILLERS + _POSITIONS + _BLANKS


def _few(match: re.Match[str]) -> str:
    """ "The last two" moves to shelf four, and may leave both blank."""
    count = int(match["count"])
    first = 1 if match["end"] == "first" else SHELVES + 1 - count
    return f"from{first}" + " blank" * count * bool(match["before"] or match["after"])


def _span(match: re.Match[str]) -> str:
    return " and ".join(map(str, range(int(match[1]), int(match[2]) + 1)))


AFTER_NUMBERS: list[_Rule] = [
    (
        rf"(?P<before>{_BLANK}{_GAP} )?(?P<end>first|last)few (?P<count>\d)(?P<after>{_GAP} {_BLANK})?",
        _few,
    ),
    (rf"{_BLANK}(?: (?:about|for|on|of))? rest|rest(?: (?:are|is|i))* {_BLANK}", "rest"),
    (rf"^(?:\w+ ){{0,2}}(?:all|every shelf){_GAP} ({_OBJECT})(?= $)", r"\1 \1 \1 \1 \1"),
    (rf"^({_OBJECT}) (?:on|in|for) rest", r"\1 \1 \1 \1 \1"),
    (rf"({_VALUE}) twice", r"\1 \1"),
    (rf"({_VALUE})(?: ,| and| then| the)* (?:same again|same|ditto)", r"\1 , \1"),
    (rf"({_VALUE}) ({_N}) times", lambda match: f"{match[1]} " * int(match[2])),
    (rf"({_OBJECT}) (?:(?:on|in|for) (?:every|each|all)|everywhere|all the way)", r"\1 \1 \1 \1 \1"),
    (rf"{_OBJECT}(?: ,)? or{_GAP} {_OBJECT}", "unsure"),
    (rf"unsure(?: \S+){{0,4}}? (?:go|going|stick|settle|say){_GAP} ({_OBJECT})", r"\1"),
    (rf"({_OBJECT}) (?:instead of|rather than){_GAP} {_OBJECT}", r"\1"),
    (rf"(?:swap|switch){_GAP} ({_N}|{_OBJECT}){_GAP} (?:and|with|for){_GAP} ({_N}|{_OBJECT})", r"swap_\1_\2"),
    (r"swap|switch|other way (?:round|around|about)|vice versa", "swap_some_some"),
    (rf"(?:change|replace)(?: the)? ({_OBJECT}) (?:to|with|for){_GAP} ({_VALUE})", r"change_\1_\2"),
    (rf"move(?: the)? ({_OBJECT}) to{_GAP} ({_N})", r"change_\1_blank , \1 on \2"),
    (r"change (?:to|too)(?= to| $)", "change 2"),
    (r"change (?:for|fore)(?= to| $)", "change 4"),
    (rf"(?:change|replace|make){_GAP} ({_N})(?: \w+){{0,3}}? ({_VALUE})", r"amend \1 \2"),
    (rf"({_N}) (?:to|through) ({_N})(?= (?:are|were|blank|dunno|$))", _span),
]


def rewrite(words: Sequence[str], rules: Sequence[_Rule]) -> list[str]:
    for pattern, replacement in rules:
        words = re.sub(rf"\b(?:{pattern})\b", replacement, " ".join(words) + " ").split()
    return list(words)
