"""A sentence as the things that it mentions, and the requests that it makes about the sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from keeper.language.dictation.entries import Entry, Slot, Word
from keeper.language.dictation.talk import doubts
from keeper.language.dictation.terms import Cue, Term, terms_of
from keeper.language.judge.grammar import TELLING, Role
from keeper.language.judge.lexicon import Lexicon
from keeper.language.numbers import value_of

_WISHES = (Cue.START_OVER, Cue.UNDO, Cue.KEEP_ONLY, Cue.KEEP, Cue.REMOVE, Cue.SWAP, Cue.WRONG)
_NAMES = (*TELLING, Cue.PLACEHOLDER)
_INDEFINITE = ("a", "an", "some", "another")
_AN_ASIDE = 2
_NOTHING = Term(Role.PAUSE, "", "")


@dataclass
class Mention:
    """Words that were said in one breath, and that one entry could hold."""

    words: list[Word] = field(default_factory=list)
    denied: list[str] = field(default_factory=list)  # keys: "not the door"
    numbers: list[int] = field(default_factory=list)  # "number two"
    corrects: bool = False
    refers: bool = False  # "the hat" or "it was": it is about something said before
    opens: bool = False  # "and", "then"
    holds: bool = False  # "a hat in it": what was said before is its place
    doubt: float = 0

    @property
    def entry(self) -> Entry:
        return Entry(tuple(self.words))

    @property
    def is_indefinite(self) -> bool:
        return any(word.lead in _INDEFINITE for word in self.entry.at(Slot.THING))


@dataclass
class Request:
    wish: Cue
    targets: list[Mention]  # none means "it"
    doubt: float = 0


def mentions_in(
    sentence: str, lexicon: Lexicon, corrects: bool = False
) -> tuple[list[Mention | Request], bool]:
    """Also whether it ends in the middle of a correction, which the next sentence then `corrects`."""
    return _Reader(terms_of(sentence, lexicon), lexicon, corrects).read()


class _Reader:
    def __init__(self, terms: Sequence[Term], lexicon: Lexicon, corrects: bool) -> None:
        self._terms, self._lexicon, self._doubts, self._at = terms, lexicon, doubts(terms), 0
        self._found: list[Mention | Request] = []
        self._mention = Mention(corrects=corrects)
        self._request: Request | None = None  # one that is still gathering its targets
        self._lead = self._link = ""  # the article and the "with" or "was" that the next name follows
        self._is_denying = False

    def read(self) -> tuple[list[Mention | Request], bool]:
        while self._at < len(self._terms):
            term = self._terms[self._at]
            if self._is_a_number():
                self._point(
                    [int(each) for each in term.key.split()]
                    if term.kind is Cue.NUMBER
                    else [value_of(term.text) or 0]
                )
            elif term.kind in _NAMES:
                self._name()
                continue
            elif term.kind is Role.RELATION:
                self._relation(term)
            elif isinstance(term.kind, Cue):
                self._cue(term, term.kind)
            else:
                self._small_word(term)
            self._at += 1
        goes_on = self._mention == Mention(corrects=True) and not self._request
        self._close()
        return self._found, goes_on

    def _ahead(self, by: int = 1) -> Term:
        return self._terms[self._at + by] if self._at + by < len(self._terms) else _NOTHING

    def _is_a_number(self) -> bool:
        """ "Two" points at an entry, unless it counts something or is the "one" of "a red one"."""
        term, following = self._ahead(0), self._ahead()
        if (
            term.kind is Cue.NUMBER
            or isinstance(term.kind, Cue)
            or not value_of(term.text.removesuffix("'s"))
        ):
            return term.kind is Cue.NUMBER
        is_counting = following.kind in (*TELLING, Role.OF, Role.RELATION) and not value_of(following.text)
        is_in_place = bool(self._request) or following.kind in (Role.BE, Role.WITH, Role.AND, *Cue)
        return is_in_place and not (is_counting or self._mention.words or self._lead)

    def _point(self, numbers: list[int]) -> None:
        self._forget_the_relation()  # "in the second one"
        self._mention.numbers += numbers
        self._mention.doubt = self._doubts[self._at]

    def _forget_the_relation(self) -> None:
        if self._awaits_a_place():
            self._mention.words = [word for word in self._mention.words if word.slot is not Slot.RELATION]

    def _cue(self, term: Term, cue: Cue) -> None:
        self._is_denying = False
        if cue in _WISHES:
            self._close()
            if self._request and not self._request.targets and term.key != "after":  # "remove, I mean keep"
                self._found.remove(self._request)
            self._request = Request(cue, [], self._doubts[self._at])
            self._found.append(self._request)
            self._mention.corrects = cue is Cue.WRONG
            if (
                term.key == "after" or cue in (Cue.UNDO, Cue.START_OVER) or self._ahead().kind is Role.PAUSE
            ):  # "the hat can go"
                self._take_earlier_targets(self._request)
        elif cue is Cue.DENY:
            self._deny()
        elif cue is Cue.CORRECT_AFTER and (last := self._just_corrected()):
            last.corrects = True
        elif cue in (Cue.CORRECT, Cue.CORRECT_AFTER):
            self._close()
            self._request, self._mention.corrects = None, True
        elif cue is Cue.FRAME and term.key == "opens":
            self._close()
            self._request, self._mention.opens = None, True

    def _take_earlier_targets(self, request: Request) -> None:
        self._request = None
        for at in reversed(range(len(self._found) - 1) if request.wish is not Cue.UNDO else ()):
            if not isinstance(earlier := self._found[at], Mention):
                break
            if earlier.numbers or (earlier.refers and earlier.entry.has(Slot.THING)):
                request.targets.insert(0, earlier)
                del self._found[at]

    def _small_word(self, term: Term) -> None:
        match term.kind:
            case Role.ARTICLE | Role.ASIDE:
                self._lead = term.key if term.kind is Role.ARTICLE else ""
            case Role.BE | Role.OF | Role.WITH if term.key != "from":
                self._link = (
                    term.text if term.kind is Role.OF else "with" if term.kind is Role.WITH else "was"
                )
                self._request = self._request if self._mention.words else None
                is_of_it = term.kind is Role.BE and self._follows("it", "that", "they", "which")
                is_its_subject = term.kind is Role.BE and any(
                    not w.lead for w in self._mention.entry.at(Slot.THING)
                )
                self._mention.refers |= (is_of_it and not self._mention.words) or is_its_subject
            case Role.OR if not self._at:  # "or a ticket"
                self._mention.corrects = True
            case Role.NOT:
                self._deny()
            case Role.HOLDS:
                self._close()
                self._mention.words, self._mention.holds = [Word(Slot.RELATION, "in", "in")], True
            case Role.PRONOUN if self._awaits_a_place() and term.key in ("it", "them", "her", "him"):
                self._mention.holds = True
            case Role.PAUSE | Role.AND if not (
                self._lead or self._link == "with" or self._awaits_a_place() or self._awaits_its_thing(term)
            ):
                self._close()
                self._mention.opens |= term.kind is Role.AND
                if self._request and self._request.targets and not self._is_another_target():
                    self._request = None

    def _is_another_target(self) -> bool:
        """ "Remove the hat, the bell and four", but not "remove the hat, I dreamt it"."""
        term = self._ahead()
        return (
            term.kind in (Cue.NUMBER, Role.AND, Role.THING) or term.key == "the" or bool(value_of(term.text))
        )

    def _follows(self, *keys: str) -> bool:
        return self._at > 0 and self._terms[self._at - 1].key in keys

    def _awaits_a_place(self) -> bool:
        entry = self._mention.entry
        return bool(entry.at(Slot.RELATION)) and not (entry.at(Slot.PLACE) or self._mention.holds)

    def _awaits_its_thing(self, term: Term) -> bool:
        """ "Black and white", or "glass, the ring was"."""
        mention, following = self._mention, self._ahead()
        if mention.refers or not (mention.words and all(map(self._may_describe, mention.words))):
            return False
        if term.kind is Role.AND:
            return following.kind is Role.DETAIL
        rest = [each for each in self._terms[self._at + 1 :] if each.kind is not Cue.FRAME]
        is_its_thing = [each.key for each in rest[:1]] == ["the"] and Role.RELATION not in [
            t.kind for t in rest[:3]
        ]
        return is_its_thing and not self._found

    def _may_describe(self, word: Word) -> bool:
        return not word.lead and self._lexicon.role(word.key) in (Role.DETAIL, Role.EITHER)

    def _just_corrected(self) -> Mention | None:
        """ "Silver, I mean", but not "a shell, no, I mean" with the correction still to come."""
        last = self._mention if self._mention.words or self._mention.corrects else [None, *self._found][-1]
        is_the_end = self._ahead().kind is Role.PAUSE and (self._ahead(2) is _NOTHING or self._at <= 2)
        return (
            last
            if is_the_end and isinstance(last, Mention) and last.words and not last.entry.is_whole
            else None
        )

    def _deny(self) -> None:
        """ "Boat, not coat" is one mention, but "a round shell, no, not round" is two."""
        self._request, self._is_denying = None, True
        earlier = [each for each in self._found if isinstance(each, Mention) and each.doubt < _AN_ASIDE]
        if earlier and not (self._mention.words or self._mention.corrects or earlier[-1].denied):
            self._mention = earlier[-1]
            self._found.remove(earlier[-1])

    def _relation(self, term: Term) -> None:
        self._lead = self._link = ""
        if self._is_denying and self._ahead().kind not in (Role.ARTICLE, *_NAMES):
            self._denied([term.key])
        elif not self._is_denying:
            self._forget_the_relation()  # "in the, on the"
            self._add([Word(Slot.RELATION, term.key, term.text)])

    def _name(self) -> None:
        run = [self._ahead(0)]
        while self._ahead(len(run)).kind in _NAMES and not self._ends_a_name(run):
            run.append(self._ahead(len(run)))
        self._at += len(run) - 1
        lead, link, self._lead, self._link = self._lead, self._link, "", ""
        if self._is_denying:
            self._denied([term.key for term in run])
        else:
            self._add_name(run, lead, link)
        self._at += 1

    def _ends_a_name(self, run: Sequence[Term]) -> bool:
        """With no pause to show it: "on the piano glass bottle under the chair"."""
        following, then = self._ahead(len(run)), self._ahead(len(run) + 1)
        describes = following.kind in (Role.DETAIL, Role.EITHER) and then.kind in TELLING
        return run[-1].kind is Role.THING and (describes or _is_a_verb(following))

    def _add_name(self, run: Sequence[Term], lead: str, link: str) -> None:
        mention, last = self._mention, run[-1]
        details = [Word(Slot.DETAIL, term.key, term.text) for term in run if term.kind is not Cue.PLACEHOLDER]
        is_the_thing = (
            lead in _INDEFINITE and self._ahead().kind is Role.RELATION and not mention.entry.has(Slot.THING)
        )
        if is_the_thing or (self._ahead().key == "one" and last.kind is Role.THING):  # "on the mouse one"
            self._forget_the_relation()
        is_placed = self._awaits_a_place() and not (link and not lead)
        if self._ahead().key in ("one", "ones") and last.kind in (Role.DETAIL, Role.EITHER) and not is_placed:
            self._add(details)
        elif link not in ("", "was") and not is_placed and self._is_a_tail(last):
            self._add_tail(run, " ".join(filter(None, [link, lead])))
        elif _only_describes(run, lead, link, bool(mention.words)) and not is_placed:
            self._add(details)
            mention.opens |= lead in _INDEFINITE
        else:
            head = max(
                (at for at, term in enumerate(run) if term.kind is not Role.DETAIL), default=len(run) - 1
            )
            key = "" if run[head].kind is Cue.PLACEHOLDER else run[head].key
            others = [word for word in details if word.text != run[head].text]
            noun = Word(Slot.THING, key, run[head].text, lead)
            is_restated = link == "was" and mention.refers and mention.entry.has(Slot.THING)
            self._add(
                [noun._replace(slot=Slot.PLACE, describing=tuple(others))] if is_placed else [*others, noun]
            )
            self._mention.corrects |= is_restated  # "the hat was a cap"
            self._mention.refers |= lead not in ("", *_INDEFINITE) and not is_placed

    def _is_a_tail(self, name: Term) -> bool:
        """ "A cup with a dent in it", but not "a box with a ring in it"."""
        relation = self._ahead()
        holds = relation.kind is Role.RELATION and self._ahead(2).kind is Role.PRONOUN
        if name.key in self._lexicon.features:
            return not holds or relation.key in ("in", "on")
        return bool(self._mention.words) and (not holds or name.kind is Role.DETAIL)

    def _add_tail(self, run: Sequence[Term], link: str) -> None:
        words, text = self._mention.words, " ".join(term.text for term in run)
        if words and words[-1].slot is Slot.PLACE and link.startswith("of"):  # "a bale of hay"
            words[-1] = words[-1]._replace(key=run[-1].key, text=f"{words[-1].text} {link} {text}")
        else:
            self._mention.refers |= not words
            self._add([Word(Slot.DETAIL, run[-1].key, text, link)])
        if self._ahead().kind is Role.RELATION and self._ahead(2).kind not in (Role.ARTICLE, *_NAMES):
            self._at += 1  # "with spots on it"

    def _denied(self, keys: list[str]) -> None:
        if {word.key for word in self._mention.words} & set(keys):
            self._close()
        self._mention.denied += keys
        self._mention.doubt = self._doubts[self._at]
        self._mention.corrects = True
        self._close()

    def _add(self, words: list[Word]) -> None:
        slots = {word.slot for word in words} - {Slot.DETAIL}
        earlier = self._mention.words
        has_an_owner = (
            any(word.key in self._lexicon.people for word in earlier) and not self._mention.entry.is_whole
        )
        if Slot.THING in slots and (
            has_an_owner or (words[-1].lead == "the" and all(map(self._may_describe, earlier)))
        ):
            self._mention.words = [word._replace(slot=Slot.DETAIL) for word in self._mention.words]
        if any(self._mention.entry.has(slot) for slot in slots):
            self._close()
        self._mention.words = [*(word for word in self._mention.words if word.slot not in slots), *words]
        self._mention.doubt = self._doubts[self._at]

    def _close(self) -> None:
        """A number with no words waits for them: "number two, broom"."""
        mention, self._is_denying, self._link = self._mention, False, ""
        is_at_an_end = self._request or self._at >= len(self._terms) or self._ahead(0).kind in _WISHES
        if any(word.key for word in mention.words) or mention.denied or (mention.numbers and is_at_an_end):
            (self._request.targets if self._request else self._found).append(mention)
            self._mention = Mention()
        else:
            mention.words = []


def _is_a_verb(term: Term) -> bool:
    return term.kind is Role.UNKNOWN and term.text.endswith(("ing", "ed", "s"))


def _only_describes(run: Sequence[Term], lead: str, link: str, follows_a_name: bool) -> bool:
    if all(term.kind is Role.DETAIL for term in run):
        return True
    may_describe = all(term.kind in (Role.DETAIL, Role.EITHER, Role.UNKNOWN) for term in run)
    return may_describe and not lead and (bool(link) or follows_a_name)
