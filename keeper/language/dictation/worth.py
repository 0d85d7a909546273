"""What it costs to take a mention for talk, and what it costs to believe it in spite of signs of talk."""

from keeper.language.dictation.entries import Slot, Word
from keeper.language.dictation.mentions import Mention
from keeper.language.dictation.talk import UNKNOWN_WORD
from keeper.language.dictation.turn import Piece
from keeper.language.judge import Judge

_ON_A_CARD, _KNOWN, _UNKNOWN, _A_RELATION = 1.6, 0.75, 0.4, 0.3
_INDEFINITE, _BARE, _WHOLE, _LIKE_A_LINE = 1.25, 0.5, 0.3, 1.0
_DIRECT, _UNSURE, _DENYING, _MENDING = 1.5, 1.2, 2.4, 0.5
_STRANGE = {Slot.THING: 1.0, Slot.PLACE: 0.4, Slot.DETAIL: 0.4, Slot.RELATION: 0}


def worth(mention: Mention, piece: Piece, judge: Judge) -> float:
    entry, is_known = mention.entry, any(judge.knows(word.key) for word in mention.words)
    is_bare = entry.has(Slot.THING) and not (mention.refers or mention.is_indefinite)
    signs = (
        (
            _INDEFINITE,
            mention.is_indefinite and (entry.is_whole or piece.direct or _has_a_card_noun(mention, judge)),
        ),
        (_BARE, mention.is_indefinite and not (entry.is_whole or _has_a_card_noun(mention, judge))),
        (_BARE, is_bare and (is_known or entry.is_whole)),
        (_WHOLE, entry.is_whole),
        (_LIKE_A_LINE, entry.is_whole and entry.has(Slot.DETAIL) and not mention.refers),
        (_DIRECT, piece.direct and (is_known or entry.is_whole)),
        (_UNSURE, not piece.sure and entry.has(Slot.PLACE)),  # its thing may have been lost
        (_DENYING, mention.denied),
        (_MENDING, mention.numbers or mention.corrects),
    )
    words = sum(_worth_of(word, mention, judge) for word in mention.words)
    if entry.has(Slot.THING) and not (entry.is_whole or mention.corrects or _has_a_card_noun(mention, judge)):
        words = min(words, _KNOWN + _UNKNOWN)  # "a big company"
    return words + sum(extra for extra, applies in signs if applies)


def disbelief(mention: Mention, judge: Judge) -> float:
    """Talk is believed the sooner, the fewer of its words are the deck's."""
    named = [word for word in mention.words if word.key and word.slot is not Slot.RELATION]
    strange = [word.slot for word in named if word.key not in judge.lexicon.on_cards]
    is_of_the_room = Slot.THING in strange and (mention.refers or not _has_a_card_noun(mention, judge))
    doubt = max(0.0, mention.doubt - UNKNOWN_WORD * sum(not judge.knows(word.key) for word in named))
    return doubt * (1 + sum(_STRANGE[slot] for slot in strange)) * (1 + 2 * is_of_the_room)


def _has_a_card_noun(mention: Mention, judge: Judge) -> bool:
    return any(
        word.slot in (Slot.THING, Slot.PLACE) and word.key in judge.lexicon.on_cards for word in mention.words
    )


def _worth_of(word: Word, mention: Mention, judge: Judge) -> float:
    if word.slot is Slot.RELATION:
        return _A_RELATION
    if not word.key:
        return _KNOWN
    if word.key in judge.lexicon.on_cards:
        return _ON_A_CARD
    is_a_mere_word = word.slot is Slot.DETAIL and not (
        mention.entry.has(Slot.THING) or mention.refers or mention.corrects
    )
    return _KNOWN if judge.knows(word.key) and not is_a_mere_word else _UNKNOWN
