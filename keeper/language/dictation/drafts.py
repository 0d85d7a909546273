"""One way of reading a turn so far, and what a request does to it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from keeper.language.dictation.entries import Entry, Slot
from keeper.language.dictation.joining import agree
from keeper.language.dictation.mentions import Mention, Request
from keeper.language.dictation.terms import Cue
from keeper.language.judge import Judge

_A_FEW = 3  # "keep the first six" drops the rest
_WHERE = (Slot.RELATION, Slot.PLACE)


@dataclass(frozen=True)
class Draft:
    entries: tuple[Entry, ...] = ()
    focus: int | None = None  # the entry that "it" would mean
    cost: float = 0
    before: "Draft | None" = None  # what "scratch that" goes back to
    left_out: tuple[str, ...] = ()
    gone: tuple[Entry, ...] = ()  # removed before the last read-back
    # The rest is about the last piece.
    wrong: tuple[int, ...] = ()
    is_unclear: bool = False
    is_understood: bool = False

    @property
    def standing(self) -> list[int]:
        return [at for at, entry in enumerate(self.entries) if str(entry)]

    def changed(self, changes: Mapping[int, Entry]) -> "Draft":
        entries = dict(enumerate(self.entries)) | dict(changes)
        if tuple(entries.values()) == self.entries:
            return replace(self, is_understood=True, focus=max(changes, default=self.focus))
        wrong = tuple(at for at in self.wrong if at not in changes)
        return replace(
            self,
            entries=tuple(entries.values()),
            focus=[*changes][-1],
            before=self,
            wrong=wrong,
            is_understood=True,
        )

    def numbered(self, mention: Mention) -> list[int]:
        standing = self.standing
        places = (standing[n] if -len(standing) <= n < 0 else n - 1 for n in mention.numbers)
        return [at for at in places if 0 <= at < len(self.entries)]

    def obeying(self, request: Request, judge: Judge) -> "Draft":
        if request.wish is Cue.START_OVER:
            return Draft(cost=self.cost, before=self, gone=self.entries, is_understood=True)
        if request.wish is Cue.UNDO and self.before:
            return replace(self.before, cost=self.cost, is_understood=True, is_unclear=False, wrong=())
        named = [self._meant(target, judge, request.wish is Cue.KEEP) for target in request.targets]
        meant = [at for places in named for at in places] if named else self._unnamed(request.wish)
        if request.wish is Cue.KEEP and named == [[]]:
            gone = Draft(self.gone)._meant(request.targets[0], judge, even_if_removed=True)
            return (
                self.changed({len(self.entries): replace(self.gone[gone[0]], removed=False)})
                if gone
                else self
            )
        if request.wish is Cue.KEEP and not named and all(at in self.standing for at in meant):
            return self  # "that's fine" is about the whole sheet
        if not (meant and all(named)):
            return replace(self, is_understood=True, is_unclear=request.wish is not Cue.KEEP)
        match request.wish:
            case Cue.WRONG:
                return replace(self, wrong=(*self.wrong, *meant), focus=meant[-1], is_understood=True)
            case Cue.SWAP:
                return self._swapped(meant)
            case Cue.KEEP if not any(len(target.numbers) > _A_FEW for target in request.targets):
                return self.changed({at: replace(self.entries[at], removed=False) for at in meant})
            case Cue.KEEP | Cue.KEEP_ONLY:
                meant = [at for at in self.standing if at not in meant]
        done = self.changed({at: self._struck(at, request) for at in meant})
        return replace(done, before=None) if request.wish is Cue.UNDO else done

    def _unnamed(self, wish: Cue) -> list[int]:
        if wish is Cue.SWAP:
            return self.standing[-2:]
        if wish is Cue.UNDO or (wish is not Cue.KEEP and len(self.standing) == 1):
            return self.standing[-1:]
        return [] if self.focus is None else [self.focus]

    def _meant(self, target: Mention, judge: Judge, even_if_removed: bool) -> list[int]:
        """The entry that has most of the words. A thing counts for more than a place of the same name."""
        if target.numbers:
            return self.numbered(target)

        def likeness(at: int) -> float:
            pairs = [
                (word, old)
                for word in target.words
                for old in self.entries[at].words
                if word.slot is not Slot.RELATION
            ]
            return sum(
                agree(word._replace(slot=old.slot), old, judge) * (1 if word.slot is old.slot else 0.5)
                for word, old in pairs
            )

        best = max(
            reversed(range(len(self.entries)) if even_if_removed else self.standing),
            key=likeness,
            default=None,
        )
        return [best] if best is not None and likeness(best) else []

    def _struck(self, at: int, request: Request) -> Entry:
        """ "Take off red" is about one word."""
        entry, words = self.entries[at], [word for target in request.targets for word in target.words]
        is_a_detail = (
            words
            and all(word.slot is Slot.DETAIL for word in words)
            and not any(t.refers for t in request.targets)
        )
        if is_a_detail and request.wish is Cue.REMOVE:
            return entry.without([word.key for word in words])
        return replace(entry, removed=True)

    def _swapped(self, meant: list[int]) -> "Draft":
        if len(meant) != 2:
            return replace(self, is_understood=True, is_unclear=True)
        what = [[word for word in self.entries[at].words if word.slot not in _WHERE] for at in meant]
        where = [[word for word in self.entries[at].words if word.slot in _WHERE] for at in meant]
        return self.changed({meant[0]: Entry((*what[0], *where[1])), meant[1]: Entry((*what[1], *where[0]))})
