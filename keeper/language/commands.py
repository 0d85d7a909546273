"""Spoken commands. Each starts with "keeper" and is the whole utterance, so table talk never fires one."""

import re
from dataclasses import dataclass

from keeper.language.replies import number_word, words_of

_PHRASES = {
    "repeat": ("repeat", "repeat that", "say again", "say that again", "again", "once more", "read back"),
    "pause": ("pause", "pause the game", "wait", "hold on", "hang on", "stop"),
    "continue": ("go on", "continue", "carry on", "resume"),
    "finished": (
        "finished", "finish", "done", "all done", "I'm finished", "we're finished", "I've finished",
        "we've finished", "I'm done", "we're done", "that's all", "covered",
    ),
    "ready": ("ready", "I'm ready", "we're ready", "start"),
    "next": ("next", "next player", "next round"),
    "skip": ("skip", "pass"),
    "take answers": ("take answers", "take our answers", "take my answers", "mark it", "read it out"),
    "undo": ("undo", "undo that", "go back", "scratch that"),
    "change": ("change",),
    "remove": ("remove", "delete"),
    "help": ("help", "help me", "what can I say", "what next", "what do we do"),
    "where": ("where are we", "where were we", "where am I"),
    "rules": ("rules", "the rules", "explain the rules", "how do we play"),
    "score": ("score", "scores", "the score", "the scores", "what's the score", "who's winning"),
    "spell": ("spell it", "spell that", "spell"),
    "card again": ("what did it say", "read the card again", "practice"),
    "void": ("void", "void the round", "cancel the round", "another card", "new card", "redeal"),
    "new cards": ("new cards", "fresh cards", "make new cards"),
    "stop scoring": ("stop scoring", "stop the contest"),
    "check": ("check",),
    "why": ("why", "why not"),
    "misheard": ("you misheard", "you misheard me", "misheard", "you heard wrong"),
    "accept": ("accept", "accept that", "accept it", "allow", "allow that", "allow it"),
    "refuse": ("refuse", "refuse that", "refuse it", "reject", "reject that", "reject it"),
    "change score": ("change a score", "change the score", "change my score", "change score", "fix a score"),
    "slower": ("slower", "slow down", "speak slower"),
    "faster": ("faster", "speed up", "speak faster"),
    "louder": ("louder", "speak up"),
    "quieter": ("quieter", "softer"),
    "save": ("save this set-up", "save this setup", "save this"),
    "quit": ("quit", "goodbye", "stop the game", "end the game", "exit"),
    "call": ("MemoRandom", "memo random", "memorandum", "I call"),
    "sneak": ("sneak",),
    "shuffle": ("shuffle",),
    "swap": ("swap",),
    "turn": ("whose turn", "whose turn is it"),
    "set turn": ("set the turn",),
    "cancel": ("cancel", "never mind"),
    "track": ("track moves", "track our moves"),
    "stop tracking": ("stop tracking", "stop tracking moves"),
}  # fmt: skip

# What may follow a command's phrase. The others stand alone.
_ANYTHING = ("check", "why", "accept", "refuse", "spell", "change", "remove", "sneak", "shuffle", "swap")
_FOLLOWED_BY = dict.fromkeys(_ANYTHING, r".+") | {
    "repeat": r"(the )?((line|shelf|update|number) \w+|\w+ (line|shelf|update)|line|update|scene|start|\d)",
    "change score": r"(for|in|of) .+",
    "set turn": r"to .+",
}

# Looser ways to say them, matched with contractions spelt out. The ears do not lean towards these.
_PART = r"(?P<rest>(line|shelf|update|number) \w+|the \w+ (line|shelf|update|one))"
_ALSO = {
    "repeat": rf"pardon|sorry|what|what was that|come again|i (missed|did not (hear|catch)) (that|it)( one)?"
    rf"|(say|read|repeat) (it|that|{_PART})( again)?",
    "continue": r"keep going|unpause|play on|go ahead|(i am|we are) back",
    "finished": r"(i|we|everyone|everybody) (am|are|is|have|has) (all )?(done|finished)|(i|we) give up"
    r"|(i think )?that is (it|all|enough|the lot)( i (can remember|remember|have|have got|know))?|no more"
    r"|i can not remember any more|i have read it",
    "next": r"move on|next (person|one|card)",
    "score": r"what (is|are) (the|my|our) (scores?|totals?)|totals|how are we doing",
    "rules": r"how do (you|i) play|what are the rules",
    "spell": r"how (do you spell|is it spelt)( it| that| (?P<rest>.+))?",
    "void": r"(cancel|void|scrap) (this|the|that) (round|card)|(i|we|someone) saw the card",
    "check": r"(does|would) (?P<rest>.+) count",
    "accept": r"that should count|(accept|allow) (that|this) one",
    "refuse": r"that should not count|(refuse|reject) (that|this) one",
    "misheard": r"i did not say that|that is not what i said|you misheard .+",
    "change score": r"change (?!(a|the|my) score)(?P<rest>.+ score( .+)?)",
    "slower": r"too fast|not so fast|(speak |talk )?more slowly",
    "faster": r"too slow",
    "louder": r"too quiet|(i|we) can not hear( you)?",
    "quieter": r"too loud",
    "save": r"save this as (?P<rest>.+)",
    "quit": r"stop playing|(i|we) want to stop",
}
_CONTRACTIONS = {
    "'m": " am",
    "'re": " are",
    "'ve": " have",
    "can't": "can not",
    "cannot": "can not",
    "n't": " not",
}

_NAME = re.compile(
    r"\W*(?:(?:hey|ok|okay|oh|um|uh|er|right|alright|so|and)\W+){0,2}keeper\b(?!['’]s)\W*", re.I
)
_ASKING = re.compile(
    r"(?:(?:please|um|uh|er|can you|could you|would you|will you|can we|let['’]s|a bit|a little)\b\W*)*", re.I
)
_THANKING = re.compile(
    r"(?:\W+(?:please|thanks|thank you|now|a (?:bit|little|minute|moment|second)))*\W*$", re.I
)
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_LONGEST_COMMAND = 1200

_BY_LENGTH = sorted(
    ((words_of(phrase), name) for name, phrases in _PHRASES.items() for phrase in phrases),
    key=lambda pair: -len(pair[0]),
)

COMMAND_PHRASES = (
    *(f"keeper {phrase}" for phrases in _PHRASES.values() for phrase in phrases),
    *(f"keeper repeat {part} {number_word(n)}" for part in ("line", "shelf") for n in range(1, 7)),
    *(f"keeper {edit} {number_word(n)}" for edit in ("change", "remove", "spell line") for n in range(1, 7)),
)


@dataclass(frozen=True)
class Command:
    name: str
    rest: str = ""  # the speaker's own words after the command, as in "check: a red hat on the bed"


def addressed(text: str) -> str | None:
    """What follows "keeper", or None if the words were not meant for keeper."""
    name = _NAME.match(text[:_LONGEST_COMMAND])
    return text[name.end() :] if name else None


def read_command(text: str) -> Command | None:
    said = addressed(text)
    return None if said is None else read_bare_command(said)


def read_bare_command(text: str) -> Command | None:
    """A command without its "keeper", for moments when keeper has just asked for one."""
    said = _ASKING.sub("", text[:_LONGEST_COMMAND].strip(), count=1)
    said = _THANKING.sub("", said, count=1)
    return _loosely_put(said) or _by_phrase(said)


def _loosely_put(said: str) -> Command | None:
    words = " ".join(words_of(said))
    for short, long in _CONTRACTIONS.items():
        words = words.replace(short, long)
    words = re.sub(r"\b(that|what|everyone|everybody)'s", r"\1 is", words)
    for name, pattern in _ALSO.items():
        if found := re.fullmatch(pattern, words):
            return Command(name, found.groupdict().get("rest") or "")
    return None


def _by_phrase(said: str) -> Command | None:
    words, ends = words_of(said), [word.end() for word in _WORD.finditer(said)]
    for phrase, name in _BY_LENGTH:
        if len(ends) >= len(phrase) and words[: len(phrase)] == phrase:
            rest = " ".join(words[len(phrase) :])
            if not rest:
                return Command(name)
            if name in _FOLLOWED_BY and re.fullmatch(_FOLLOWED_BY[name], rest):
                return Command(name, said[ends[len(phrase) - 1] :].lstrip(" ,:;.-"))
    return None
