"""From the hypotheses that a search finished to the chance of each wording. docs/hearing.md has the fit."""

import math
from collections.abc import Sequence

from keeper.speech.recognisers.recogniser import NOTHING, UNKNOWN_WORD, Guess, Preference, pooled
from keeper.speech.recognisers.whisper.letters import Letters
from keeper.speech.recognisers.whisper.search import Hypothesis
from keeper.speech.recognisers.whisper.tokens import TokenRole, TokenSet

_TRUST = 0.7  # the search's scores overstate its lead
_SURE, _ONLY_NOISE = 0.6, 0.05
_BABBLE, _BABBLE_A_TOKEN = -5.0, -1.3  # between what speech scores forwards and backwards
# The less Whisper itself heard of a word, the more the preference put it there, and the likelier a rival is.
_WEAKNESS, _USUAL_WEAKNESS = 0.2, 1.3
_UNTHOUGHT_OF = 0.02  # the odds of a word that the search never tried
_FEW_TOKENS = 4
_WEAK = -2.5  # Whisper's own score for a word that it barely heard
_A_LETTER = 7.0  # what the fit loses by one that was not there
_PLAIN_LEAD = 2.0  # by which the letters must fit a wording better than its opposites


def weigh(
    found: Sequence[Hypothesis], token_set: TokenSet, letters: Letters, preference: Preference
) -> Guess:
    if not (found and token_set.text(found[0].columns)):
        return NOTHING
    best = found[0]
    odds = ((token_set.text(each.columns), math.exp(_TRUST * (each.score - best.score))) for each in found)
    (text, own), *rivals = pooled(odds, preference.meaning)
    opposites, is_unheard = preference.opposites(text), _is_unheard(best, letters)
    if opposites and is_unheard:
        return NOTHING
    blanked, weakest = _without_the_weakest_word(best, token_set)
    doubt = math.exp(-_WEAKNESS * weakest - _USUAL_WEAKNESS)
    rivals = [(rival, min(own, each * doubt)) for rival, each in (*rivals, (blanked, _UNTHOUGHT_OF))]
    without = blanked.replace(UNKNOWN_WORD, "")
    is_unspelt = letters.has_an_opinion and letters.fit_of(without) > best.fit.whole + _A_LETTER
    matters = preference.meaning(without) != preference.meaning(text)
    if is_unheard or (weakest < _WEAK and is_unspelt and matters):
        rivals[-1] = blanked, own  # neither model heard that word
    rivals += [(other, own) for other in _not_ruled_out(opposites, best, letters)[:1]]
    babble = math.exp(min(50, _TRUST * (_BABBLE + _BABBLE_A_TOKEN * len(best.columns) - best.score)))
    total = own + babble + sum(each for _, each in rivals)
    if babble / total > 1 - _ONLY_NOISE:
        return NOTHING
    ranked = [(text, own), *sorted(rivals, key=lambda rival: -rival[1])]
    return Guess(tuple((wording, each / total) for wording, each in ranked if wording), own / total >= _SURE)


def _is_unheard(best: Hypothesis, letters: Letters) -> bool:
    """Neither model heard these few words, so they are the preference's own, as for a cough."""
    is_unspelt = letters.has_an_opinion and letters.start.whole > best.fit.whole
    return is_unspelt and len(best.columns) <= _FEW_TOKENS and sum(best.sounds) < _WEAK


def _without_the_weakest_word(best: Hypothesis, token_set: TokenSet) -> tuple[str, float]:
    """And how likely Whisper found that word, before the preference had its say."""
    words: list[tuple[str, float]] = []
    for column, sound in zip(best.columns, best.sounds, strict=True):
        role, piece = token_set.roles[column], token_set.pieces[column]
        if role is TokenRole.OPENS or not words:
            words.append(("", 0.0))
        words[-1] = (words[-1][0] + piece, words[-1][1] + sound * (role <= TokenRole.CONTINUES))
    weakest = min(words, key=lambda word: word[1])
    return "".join(f" {UNKNOWN_WORD}" if word is weakest else word[0] for word in words).strip(), weakest[1]


def _not_ruled_out(opposites: Sequence[str], best: Hypothesis, letters: Letters) -> list[str]:
    return [text for text in opposites if letters.fit_of(text) > best.fit.whole - _PLAIN_LEAD]
