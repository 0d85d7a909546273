"""The order in which words tend to come in each kind of reply, as chains of slots.

Every chain has a slot for ordinary talk, which takes any word, so "none of these" is always an answer.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from keeper.language.phrasings.phrasebook import weighted_wordings

START, END = "start", "end"
ANY_WORD = "*"
RELATIONS = ("on", "in", "under", "by", "behind", "beside", "inside", "over", "next to", "underneath")

Weights = Mapping[str, float]


class Chain(NamedTuple):
    words: Mapping[str, Weights]  # slot -> word or phrase -> weight
    follows: Mapping[str, Weights]  # START or slot -> next slot or END -> weight
    firmness: float = 1.0  # how far to trust the chain over the sound


def _listed(words: str, weight: float = 1) -> dict[str, float]:
    return dict.fromkeys(words.split(", "), weight)


def _with_others(words: Weights, share: float) -> Weights:
    return {**words, ANY_WORD: sum(words.values()) * share / (1 - share)}


# The fewer words a chain lists, the harder each one pulls, and the less the chain may be trusted.
_FIRM, _WARY = 0.82, 0.55
_NAME_IN_TALK = 2e-4
_TALK = {ANY_WORD: 1.0}
# Whisper was taught to leave hesitations out, and writes other words for them.
_MENDING = _listed("um, uh, er, erm, hmm", 4) | _listed(
    "no, no wait, sorry, i mean, no i mean, actually, scratch that, make that, hang on, start again, "
    "oh, okay, or, well, so, oops, not, i think, i guess, i believe, i reckon, maybe, probably, perhaps, "
    "let me see, let me think, let's see"
)
_AROUND_AN_ENTRY = _listed(
    "and, then, there was, there's, was, is, it was, that was, with, made of, of, it, on it, in it, one, "
    "something, somewhere, thing, hanging, lying, sitting, i remember, i saw, also"
)
_NAMED = ("detail", "object", "place")
_NUMBERS = _listed("one, two, three, four, five")
_ORDINALS = _listed("first, second, third, fourth, fifth, last, middle")
_BLANKS = _listed("blank, skip, pass", 3) | _listed(
    "nothing, empty, no idea, no clue, dunno, don't know, i don't know, not sure, i don't remember, "
    "can't remember"
)


def talk() -> Chain:
    return Chain({"talk": _TALK}, {START: {"talk": 1}, "talk": {"talk": 4, END: 1}}, _FIRM)


def entries(slots: Mapping[str, Weights], articles: Iterable[str]) -> Chain:
    """ "A striped scarf on the stairs", in any order, in pieces, or several in a breath."""
    rare = dict.fromkeys(articles, 0.3) | _listed("some, my, that", 0.1)
    words = {
        **slots,
        "a": rare | {"a": 10, "an": 0.5, "the": 2},
        "the": rare | {"the": 10, "a": 1, "an": 0.1},
        "one": {"one": 8, "ones": 1},
        "aside": _with_others(_MENDING | _AROUND_AN_ENTRY, 0.3),
        "talk": _TALK,
    }
    follows = {
        START: {"a": 50, "detail": 28, "object": 4, "relation": 4, "place": 1, "aside": 8, "talk": 3},
        "a": {"detail": 80, "object": 17, "aside": 2, "talk": 1},
        "detail": {"object": 80, "one": 6, "detail": 3, "relation": 2, "aside": 5, "talk": 1, END: 3},
        "one": {END: 60, "relation": 20, "aside": 15, "a": 5},
        "object": {"relation": 80, "object": 1, "detail": 1, "a": 1, "aside": 9, "talk": 2, END: 6},
        "relation": {"the": 93, "place": 3, "aside": 2, "talk": 1, END: 1},
        "the": {"place": 95, "detail": 1, "aside": 2, "talk": 1, END: 1},
        "place": {END: 70, "a": 9, "detail": 4, "place": 1, "relation": 1, "aside": 12, "talk": 3},
        "aside": {"a": 30, "detail": 12, "object": 5, "relation": 13, "aside": 22, "talk": 8, END: 10},
        "talk": {"talk": 55, "a": 10, "detail": 4, "object": 2, "relation": 8, "aside": 8, END: 13},
    }
    return Chain(words, follows)


def rows(objects: Weights) -> Chain:
    """ "Bell, key, star, blank, cup", "one bell, two key" or "the cup is on the last shelf"."""
    words = {
        "object": _with_others(objects, 0.01),
        "blank": _BLANKS,
        "the": {"the": 8, "a": 1},
        "number": _NUMBERS,
        "ordinal": _ORDINALS,
        "shelf": _listed("shelf", 4)
        | _listed("box, number, one", 1.5)
        | _listed("position, place, slot", 0.3),
        "link": _listed("on, is, and, then", 4)
        | _listed("in, at, has, was, to, it's, put, goes, change, swap"),
        "aside": _MENDING,
        "talk": _TALK,
    }
    anything = dict.fromkeys((*words, END), 1.0)
    follows = {
        START: {
            "object": 45,
            "blank": 4,
            "the": 10,
            "number": 10,
            "ordinal": 5,
            "shelf": 8,
            "aside": 6,
            "talk": 8,
        },
        "object": {"object": 40, "blank": 3, "number": 9, "link": 18, "shelf": 3, "aside": 5, END: 18},
        "blank": {"object": 40, "blank": 15, "number": 10, "link": 5, "talk": 8, END: 20},
        "the": {"object": 55, "ordinal": 38, "talk": 4},
        "number": {"object": 55, "blank": 5, "link": 18, "the": 8, "aside": 3, END: 10},
        "ordinal": {"shelf": 35, "link": 20, "object": 15, "the": 12, "talk": 5, END: 8},
        "shelf": {"number": 45, "link": 25, "object": 10, "the": 8, END: 7},
        "link": {"the": 32, "number": 22, "object": 20, "shelf": 10, "link": 4, "ordinal": 4, "talk": 5},
        "aside": {"object": 40, "aside": 15, "the": 10, "link": 10, "number": 8, "talk": 10},
        "talk": {"talk": 55, "object": 10, "the": 8, "link": 8, "number": 4, "blank": 3, END: 10},
    }
    return Chain(words, {slot: anything | following for slot, following in follows.items()}, _FIRM)


def short_reply(replies: Weights, firmness: float = _WARY) -> Chain:
    follows = {
        START: {"reply": 60, "talk": 40},
        "reply": {END: 90, "reply": 3, "talk": 7},
        "talk": {"talk": 55, "reply": 1, END: 44},
    }
    return Chain({"reply": replies, "talk": _TALK}, follows, firmness)


def numbers(names: Weights) -> Chain:
    chain = short_reply(names, _FIRM)
    before = _listed("player, number, line, i got, just, there are, we're")
    after = _listed("points, players, of us, people, rounds, please, out of")
    follows = {
        START: {"reply": 65, "before": 7, "talk": 28},
        "before": {"reply": 90, "talk": 10},
        "reply": {END: 88, "after": 6, "reply": 1, "talk": 5},
        "after": {END: 80, "reply": 10, "talk": 10},
    }
    return _extended(chain, {"before": before, "after": after}, follows)


def lists(phrases: Weights, words: Weights, another: float) -> Chain:
    """Set phrases, or their words in any order. `another` is the chance of a further phrase."""
    follows: dict[str, Weights] = {
        START: {"set phrase": 65, "word": 28, "talk": 7},
        "set phrase": {"set phrase": another, "word": 0.1, "talk": 0.02, END: 0.9 - another},
        "word": {"word": 65, "set phrase": 15, "talk": 4, END: 16},
        "talk": {"talk": 60, "set phrase": 10, "word": 10, END: 20},
    }
    return Chain({"set phrase": phrases, "word": words, "talk": _TALK}, follows)


def wishes(phrases: Weights, names: Weights, answers: Weights) -> Chain:
    """ "I'm Sam, with Priya, and we'd like Shift Log": set phrases and names, anywhere in talk."""
    follows: dict[str, Weights] = {
        START: {"answer": 30, "phrase": 20, "talk": 50},
        "answer": {"talk": 40, "phrase": 5, END: 55},
        "talk": {"talk": 68, "phrase": 10, "first name": 7, END: 15},
        "phrase": {"talk": 45, "phrase": 10, "first name": 3, END: 42},
        "first name": {"talk": 55, "first name": 20, "phrase": 5, END: 20},
    }
    return Chain({"answer": answers, "phrase": phrases, "first name": names, "talk": _TALK}, follows, _FIRM)


def with_phrases(chain: Chain, phrases: Weights, share: float) -> Chain:
    """Any of the phrases may be the reply, or open it: "no, a paper crown"."""
    follows = {"phrase": _mixed({END: 0.8, "phrase": 0.05, "talk": 0.05}, chain.follows[START], 0.1)}
    follows[START] = _mixed(chain.follows[START], {"phrase": 1}, share)
    follows["talk"] = _mixed(chain.follows["talk"], {"phrase": 1}, share / 5)
    return _extended(chain, {"phrase": phrases}, follows)


def with_edits(chain: Chain) -> Chain:
    """ "Remove the last one", "number three is wrong" or "change two to a paper crown"."""
    start = chain.follows[START]
    words = {
        "asking": weighted_wordings("opening"),
        "verb": {**weighted_wordings("changing"), **weighted_wordings("removing"), "change": 12, "remove": 5},
        "which": weighted_wordings("which"),
        "fault": weighted_wordings("is-wrong"),
        "becomes": weighted_wordings("becoming"),
    }
    follows: dict[str, Weights] = {
        START: _mixed(start, {"asking": 1, "verb": 6, "which": 2}, 0.08),
        "asking": {"asking": 10, "verb": 70, "which": 20},
        "verb": {"which": 85, "talk": 10, END: 5},
        "which": {END: 55, "becomes": 25, "fault": 15, "talk": 5},
        "fault": _mixed({END: 1}, start, 0.15),
        "becomes": start,
    }
    return _extended(chain, words, follows)


def with_mending(chain: Chain) -> Chain:
    """ "Iron, not lion" or "no, I said boat": a scene's words, out of their usual order."""
    cues = ("correcting", "rejecting", "removing", "becoming", "adding")
    links = {wording: weight for cue in cues for wording, weight in weighted_wordings(cue).items()}
    named = {word: weight for slot in _NAMED for word, weight in chain.words[slot].items()}
    words = {"link": links | _listed("it's, the, i said, no", 6) | {"not": 25}, "named": named}
    follows: dict[str, Weights] = {
        START: _mixed(chain.follows[START], {"link": 5, "named": 1, "talk": 4}, 0.15),
        "talk": _mixed(chain.follows["talk"], {"link": 2, "named": 1, "talk": 5}, 0.3),
        "link": {"link": 35, "named": 35, "talk": 20, "a": 5, END: 5},
        "named": {"link": 40, "talk": 15, END: 45},
        **{slot: _mixed(chain.follows[slot], {"link": 1}, 0.04) for slot in _NAMED},
    }
    return _extended(chain, words, follows)


def in_sentences(chain: Chain) -> Chain:
    """A short reply may stand anywhere among other words: "Ben got two, I think"."""
    follows = {
        "talk": _mixed(chain.follows["talk"], {"reply": 1, "talk": 3}, 0.35),
        "reply": _mixed(chain.follows["reply"], {"talk": 1}, 0.25),
    }
    return _extended(chain, {}, follows)


def with_loose_words(chain: Chain, words: Weights) -> Chain:
    """Words with no slots: they may come anywhere, and tend to come together."""
    follows = {
        slot: _mixed(following, {"loose": 1}, 0.5 if slot in (START, "talk") else 0.1)
        for slot, following in chain.follows.items()
    }
    follows["loose"] = _mixed({"loose": 0.92, END: 0.08}, chain.follows["talk"], 0.03)
    return _extended(chain, {"loose": words}, follows)


def with_names(chain: Chain, names: Weights, share: float) -> Chain:
    """A player's name may open a remark, or stand anywhere in talk."""
    follows = {slot: _mixed(chain.follows[slot], {"name": 1}, share) for slot in (START, "talk")}
    follows["name"] = _mixed({"talk": 1, END: 1}, chain.follows[START], 0.5)
    return _extended(chain, {"name": names}, follows)


def with_commands(chain: Chain, commands: Weights, share: float) -> Chain:
    """ "Keeper" may open any reply, and be followed by a command, by other words, or by a pause."""
    start = chain.follows[START]
    follows = {
        START: _mixed(start, {"keeper": 1}, share),
        "talk": _mixed(chain.follows["talk"], {"keeper": 1}, min(share, _NAME_IN_TALK)),
        "keeper": _mixed({"command": 0.5, "talk": 0.45, END: 0.05}, start, 0.08),
        "command": _mixed({END: 0.9, "talk": 0.1}, start, 0.08),
    }
    return _extended(chain, {"keeper": {"keeper": 1}, "command": commands}, follows)


def _extended(chain: Chain, words: Mapping[str, Weights], follows: Mapping[str, Weights]) -> Chain:
    return Chain({**chain.words, **words}, {**chain.follows, **follows}, chain.firmness)


def _mixed(usual: Weights, added: Weights, share: float) -> Weights:
    mixed: dict[str, float] = {}
    for weights, part in ((usual, 1 - share), (added, share)):
        for name, weight in weights.items():
            mixed[name] = mixed.get(name, 0) + part * weight / sum(weights.values())
    return mixed
