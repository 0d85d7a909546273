"""Whether a remark is an answer for the sheet, or only talk that happens to name a thing and a place."""

import re
from dataclasses import replace

from keeper.language.intents.question import Intent
from keeper.language.intents.remark import Found, Remark
from keeper.language.intents.rules.context import Context
from keeper.language.intents.rules.terms import DETAIL, is_whole, terms_of
from keeper.language.judge import Judge
from keeper.language.judge.grammar import NAMING, Role
from keeper.language.judge.lexicon import Lexicon
from keeper.language.judge.tagging import tag
from keeper.language.stammers import without_stammers
from keeper.language.text import HESITATION, key_of

_IN_A_BARE_ENTRY = frozenset({*NAMING, Role.RELATION, Role.ARTICLE, Role.PAUSE, Role.AND, Role.OF, Role.WITH})
# Each is added to a remark's likeness to the examples of answers.
_FOR_EVERY_PART, _FOR_EVERY_PART_IF_PERSONAL, _FOR_BEING_DIRECT = 0.25, -0.05, 0.1
_PARTS = 3  # a detail, an object and a place
_IN_DOUBT = 0.45  # this far behind talk, keeper asks
_HESITATION = re.compile(rf"(?:,\s*)?\b(?:{HESITATION.pattern})\b(?![-'’])[,.…]*", re.IGNORECASE)
_REPEAT = re.compile(r"(?<![\w'’])(\w+(?:\s+\w+){0,2})(?:[\s,.…-]+\1\b)+", re.IGNORECASE)


def read_entry(context: Context) -> Intent | None:
    remark, sheet, judge = context.remark, context.question.sheet, context.judge
    endings = [f for f in remark.find("finished") if f.start in remark.pauses and f.end in remark.ends]
    start = max((found.end for at in remark.starts for found in remark.at("lead-in", at)), default=0)
    end = endings[0].start if endings else len(remark.words)  # "a red hat on the bed, that's all"
    said = remark.quote(start, end) if start or endings else remark.text
    words, is_bare = without_stumbles(said, judge.lexicon), is_a_bare_entry(Remark.of(said), judge)
    are_both_bare = is_bare and (not sheet or is_a_bare_entry(Remark.of(sheet[-1]), judge))
    gathered = tuple(judge.gather(sheet, words)) if are_both_bare else _gathered(sheet, words, judge)
    if gathered == sheet:
        return None
    entry = Intent("entry", words=words, sheet=gathered, also=(Intent("finished"),) * bool(endings))
    terms = terms_of(words, judge.lexicon)
    if is_bare:  # "lock those in" has only a scene's kind of words
        is_cut_off = terms[:-1] and terms[-1].is_a_relation
        return None if is_cut_off and context.guess("sheet", strong=True) == "finished" else entry
    if context.typed and _is_misspelt_entry(words, judge):
        return entry
    names_something = is_whole(terms) or any(term.is_a_name for term in terms)
    if context.is_read_back and not (is_whole(terms) or (names_something and remark.find("adding"))):
        return None
    lead = _lead_over_talk(context, has_every_part=is_whole(terms) and any(DETAIL in t.slots for t in terms))
    if lead > 0 and (names_something or context.likeliest("sheet") == "entry"):
        return entry
    # "The jar had a glass button in it" has every part, though not in the usual order.
    has_enough = is_whole(terms) or (
        sum(term.is_a_name for term in terms) >= _PARTS and any(term.is_a_relation for term in terms)
    )
    return replace(entry, name="maybe-entry") if has_enough and lead > -_IN_DOUBT else None


def is_a_bare_entry(remark: Remark, judge: Judge) -> bool:
    """Only a scene's kind of words, as in "a striped scarf on the stairs" or any piece of that."""
    tokens = tag(remark.text, judge.lexicon)
    is_bare = bool(tokens) and all(token.role in _IN_A_BARE_ENTRY for token in tokens)
    return is_bare and not is_personal(remark) and not verbs(remark, "removing", "changing")


def _is_misspelt_entry(words: str, judge: Judge) -> bool:
    """It has an entry's shape and none of the small words of talk: "velvit ribon over the windo"."""
    roles = [token.role for token in tag(words.rstrip(" ."), judge.lexicon)]
    is_plain = all(role in (*NAMING, Role.RELATION, Role.ARTICLE, Role.UNKNOWN) for role in roles)
    has_shape = (
        is_whole(terms_of(words, judge.lexicon)) and Role.ARTICLE not in roles[1 : roles.index(Role.RELATION)]
    )
    return is_plain and has_shape and not is_personal(Remark.of(words))


def is_to_someone_else(remark: Remark, judge: Judge) -> bool:
    """ "Gareth, shift that suitcase": a name stands alone between pauses."""
    lone = [clause for clause in remark.clauses() if len(clause.words) == 1 < len(remark.words)]
    names = [clause for clause in lone if clause.quote(0, 1).istitle()]
    return any(
        each.named or not (terms_of(each.words[0], judge.lexicon) == [] or judge.knows(each.words[0]))
        for each in names
    )


def verbs(remark: Remark, *names: str) -> list[Found]:
    """Not the "bin" of "in the bin"."""
    return [
        each
        for each in remark.find(*names)
        if each.start == 0 or remark.words[each.start - 1] not in ("a", "the")
    ]


def is_personal(remark: Remark) -> bool:
    """Whether it is about people, as no scene is."""
    free = remark.outside(remark.find("rejecting", "closing", "opening", "disowning", "wait"))
    return any(found.start in free for found in remark.find("personal"))


def _lead_over_talk(context: Context, has_every_part: bool) -> float:
    scores = context.scores("sheet")
    for_parts = _FOR_EVERY_PART_IF_PERSONAL if is_personal(context.remark) else _FOR_EVERY_PART
    as_an_answer = scores["entry"] + max(scores["mend"], 0)
    as_an_answer += for_parts * has_every_part + _FOR_BEING_DIRECT * context.is_direct
    as_an_answer -= _FOR_EVERY_PART * is_to_someone_else(context.remark, context.judge)
    return as_an_answer - max(score for label, score in scores.items() if label not in ("entry", "mend"))


def _gathered(sheet: tuple[str, ...], words: str, judge: Judge) -> tuple[str, ...]:
    """A sentence joins the entry before only to complete or correct it, and no scrap of it stands alone."""
    entries: list[str] = []
    for piece in judge.gather([], words):
        is_a_scrap = entries and not any(
            term.is_a_name and term.slots != {DETAIL} for term in terms_of(entries[-1], judge.lexicon)
        )
        entries[-1:] = [f"{entries[-1]} {piece}"] if is_a_scrap else [*entries[-1:], piece]
    joined = tuple(judge.gather(sheet, words))
    if joined[: len(sheet)] == sheet:
        return joined if joined == sheet else (*sheet, *entries)
    are_both_whole = all(is_whole(terms_of(each, judge.lexicon)) for each in (sheet[-1], words))
    is_another = are_both_whole and (len(joined) > len(sheet) or not Remark.of(words).find("correcting"))
    return (*sheet, *entries) if is_another else joined


def without_stumbles(text: str, lexicon: Lexicon) -> str:
    def once(repeat: re.Match[str]) -> str:
        is_one_name = lexicon.role(key_of(repeat[0])) is not None  # "pom pom"
        return repeat[0] if is_one_name else repeat[1]

    fluent = without_stammers(" ".join(_HESITATION.sub(" ", text).split()))
    return _REPEAT.sub(once, fluent)
