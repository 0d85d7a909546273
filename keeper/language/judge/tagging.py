"""Giving each word or phrase of an entry its role."""

from collections.abc import Sequence

from keeper.language.judge.grammar import NAMING, PHRASES, TELLING, Role, Token
from keeper.language.judge.lexicon import Lexicon
from keeper.language.judge.spelling import Speller
from keeper.language.judge.words import is_numeral, words_of
from keeper.language.text import PAUSE, Word, singular, split_words

_LONGEST_PHRASE = 7
_SIGNS = {",": Role.PAUSE, "?": Role.PAUSE, "/": Role.OR}
_BEFORE_A_NOUN = (Role.ARTICLE, Role.DETAIL, Role.EITHER)
_FORGETTING = ("do not remember", "can not remember", "can not recall")
_BEFORE_A_DENIAL = ("is", "was", "were", "are", "with", "had", "has", "have", "got", "saw", "see", "remember")


def tag(text: str, lexicon: Lexicon, speller: Speller | None = None) -> list[Token]:
    """Without a speller nothing is mended, and so nothing depends on a card."""
    words = words_of(text, lexicon.has_sentences)
    tagger = _Tagger(lexicon, speller)
    tokens = tagger.tag(words)
    if speller and (mended := _mend(words, tokens, lexicon, speller)) != words:
        guesses = {word.start for word in set(mended) - set(words)}
        tokens = [token._replace(guessed=token.start in guesses) for token in tagger.tag(mended)]
    return [_settle_denial(tokens, at, lexicon) for at in range(len(tokens))]


class _Tagger:
    def __init__(self, lexicon: Lexicon, speller: Speller | None) -> None:
        self._lexicon = lexicon
        self._speller = speller

    def tag(self, words: Sequence[Word]) -> list[Token]:
        tokens: list[Token] = []
        texts = tuple(word.text for word in words)
        at = 0
        while at < len(words):
            size, role, key = self._longest(texts[at : at + _LONGEST_PHRASE], tokens[-1] if tokens else None)
            said = " ".join(texts[at : at + size])
            tokens.append(Token(role, key, said, words[at].start, words[at + size - 1].end))
            at += size
        return tokens

    def _longest(self, ahead: tuple[str, ...], previous: Token | None) -> tuple[int, Role, str]:
        if ahead[0] in _SIGNS:
            return 1, _SIGNS[ahead[0]], ahead[0]
        if (
            self._lexicon.has_sentences
            and is_numeral(ahead[0])
            and not any(self._known(ahead[:size]) for size in (2, 3) if ahead[size - 1 :])
        ):
            return 1, Role.DETAIL, ahead[0]
        if ahead[0] == "or" and previous and previous.role is Role.ARTICLE and self._speller:
            return 1, Role.THING, self._speller.homophone("or") or "or"
        noun_is_due = previous is not None and previous.role in _BEFORE_A_NOUN
        for size in range(len(ahead), 0, -1):
            phrase = ahead[:size]
            small, known = PHRASES.get(phrase), self._known(phrase)
            if (small or known) and self._runs_into_a_place(phrase, ahead[size:], known):
                continue
            # "Can", "well" and "saw" are things only where a noun is due.
            if known and (not small or (noun_is_due and known[0] in NAMING)):
                return size, *known
            if small:
                return size, small, " ".join(phrase)
        return 1, Role.UNKNOWN, singular(ahead[0])

    def _runs_into_a_place(
        self, phrase: tuple[str, ...], rest: tuple[str, ...], known: tuple[Role, str] | None
    ) -> bool:
        """Whether "at the back" is part of "at the back door", or "all over" of "all over the floor"."""
        if len(phrase) == 1 or not rest:
            return False
        if known is None or phrase == ("all", "over"):
            return (phrase[-1], rest[0]) == ("over", "the")
        is_a_thing = self._lexicon.role(singular(rest[0])) is Role.THING
        return known[0] is Role.RELATION and phrase[-1] in self._lexicon.parts and is_a_thing

    def _known(self, phrase: tuple[str, ...]) -> tuple[Role, str] | None:
        key = "".join(singular(word) for word in phrase if word != PAUSE)
        if PAUSE in phrase:
            # Only a card's own name may have a stop in it: "Mr. Smith", or a recogniser's "toast, rack".
            if phrase[-1] == PAUSE or not (self._speller and key in self._speller.own):
                return None
        elif self._speller and (meant := self._speller.slip_for(key)):
            key = meant
        elif len(phrase) > 1 and not self._may_join(phrase, key):
            return None
        role = self._lexicon.role(key)
        return (role, key) if role else None

    def _may_join(self, phrase: tuple[str, ...], key: str) -> bool:
        role = self._lexicon.role(key)
        if role is None or (role is Role.THING and self._hides_a_detail(phrase, key)):
            return False
        if phrase in self._lexicon.phrases or (*phrase[:-1], singular(phrase[-1])) in self._lexicon.phrases:
            return True
        if role is Role.RELATION:
            return phrase[0] != "a"
        # Otherwise "was her" would be a washer.
        return not any((word,) in PHRASES or self._lexicon.role(word) is Role.RELATION for word in phrase)

    def _hides_a_detail(self, phrase: tuple[str, ...], key: str) -> bool:
        """On a card with something of glass, a glass house is not a glasshouse."""
        speller = self._speller
        if not speller or key in speller.own or not speller.wants(phrase[0]):
            return False
        is_a_detail = self._lexicon.role(phrase[0]) in (Role.DETAIL, Role.EITHER)
        return is_a_detail and (not speller.wants(key) or singular(phrase[-1]) in speller.own)


def _mend(words: Sequence[Word], tokens: Sequence[Token], lexicon: Lexicon, speller: Speller) -> list[Word]:
    doubtful = {token.start: token for token in tokens if token.role in (Role.UNKNOWN, *NAMING)}
    mended: list[Word] = []
    at = 0
    while at < len(words):
        word, size, meant = words[at], 1, None
        if (token := doubtful.get(word.start)) and token.text == word.text:
            following = doubtful.get(words[at + 1].start) if at + 1 < len(words) else None
            if following and (meant := _mend_compound(token, following, speller)):
                size = 2
            else:
                meant = (
                    speller.mend(word.text) if token.role is Role.UNKNOWN else speller.homophone(word.text)
                )
        if meant and word.end - word.start > len(word.text) and lexicon.role(meant) is Role.RELATION:
            meant = None  # "Kev's" is an owner, however like "above" it looks
        spelt = split_words(lexicon.spellings.get(meant, meant)) if meant else [word]
        mended += [Word(part.text, word.start, words[at + size - 1].end) for part in spelt]
        at += size
    return mended


def _mend_compound(first: Token, second: Token, speller: Speller) -> str | None:
    """ "Sandwitch box" and "flour pot" are mended as a whole."""
    if " " in second.text or first.key in speller.own or second.key in speller.own:
        return None
    return speller.mend_pair(first.text, second.text, Role.UNKNOWN in (first.role, second.role))


def _settle_denial(tokens: Sequence[Token], at: int, lexicon: Lexicon) -> Token:
    """ "No" denies in "had no stripes" and corrects in "spotted, no, striped"."""
    token = tokens[at]
    if token.key in _FORGETTING and at + 1 < len(tokens) and tokens[at + 1].key in ("a", "an", "any"):
        return token._replace(role=Role.NOT)
    if token.key != "no" or at + 1 == len(tokens) or tokens[at + 1].role not in TELLING:
        return token
    if _is_an_idiom(tokens[at + 1 :]) and any(earlier.role in NAMING for earlier in tokens[:at]):
        return token._replace(role=Role.ASIDE)
    opens = not any(earlier.role in NAMING or earlier.key == "no" for earlier in tokens[:at])
    follows_a_verb = at > 0 and tokens[at - 1].key in _BEFORE_A_DENIAL
    named_already = any(earlier.key in lexicon.features for earlier in tokens[:at])
    denies = opens or follows_a_verb or (tokens[at + 1].key in lexicon.features and not named_already)
    return token._replace(role=Role.NOT) if denies else token


def _is_an_idiom(after_no: Sequence[Token]) -> bool:
    """ "No joke" and "makes no sense" take nothing back, and nor does a closing "no cap"."""
    names = [token.key for token in after_no if token.role in NAMING]
    return not names or (names == ["cap"] and after_no[-1].key in ("cap", ","))
