"""What was said lately, so that a second try is weighed with the first. Only words are kept, never sound."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from keeper.host.table import Said
from keeper.language.phrasings.phrasebook import COMMANDS
from keeper.language.phrasings.remark import Remark
from keeper.language.wordings import (
    Change,
    Gist,
    Wordings,
    are_alike,
    changed,
    doubtful_words,
    gist,
    near_entries,
    together,
    with_the_words,
)

_REMEMBERED = 60
_SURE_TOGETHER = 0.6
_WORTH_OFFERING = 0.02
_LONGEST_MISSING_WORDS = 2


class Takes:
    def __init__(self) -> None:
        self._takes: deque[Wordings] = deque(maxlen=_REMEMBERED)
        self._unsure: Wordings = ()  # the last remark, if it was
        self._asked: Change | None = None
        self._refused: set[Gist] = set()
        self._suspected: set[Gist] = set()

    def question_about(self, heard: Said) -> str:
        """About its one doubtful word, or "". It offers no word, so it cannot hint."""
        self._asked = doubt = doubtful_words(heard.wordings) if heard.wordings == self._unsure else None
        if doubt is None:
            return ""
        return f"I missed a word. {changed(heard.text, doubt._replace(words='what')).rstrip(',.?!')}?"

    def let_stand(self) -> None:
        """Nobody was asked to try again, so the next remark is no second try at this one."""
        self._unsure = ()

    def refuse(self, wording: str) -> None:
        self._refused.add(gist(wording))

    def suspect(self, wordings: Iterable[str]) -> None:
        """One of these is wrong. If the next remark sounds the same as one, that is the one."""
        self._suspected = set(map(gist, wordings))

    def forget_refusals(self) -> None:
        self._refused, self._suspected = set(), set()

    def near(self, entry: str) -> tuple[str, ...]:
        near = near_entries(entry, reversed(self._takes))
        return tuple(wording for wording in near if gist(wording) not in self._refused)

    def weighed(self, heard: Said) -> Said:
        if not heard.text:
            return heard
        unsure, asked, suspected = self._unsure, self._asked, self._suspected
        self._unsure, self._asked, self._suspected = (), None, set()
        if heard.wordings and not _is_a_set_reply(heard.text):
            self._refused |= suspected & {gist(heard.text)}
            heard = self._with_earlier_takes(heard, unsure, asked)
            self._unsure = () if heard.sure else heard.wordings
        if heard.text:
            self._takes.append(heard.wordings or ((heard.text, 1.0),))
        return heard

    def _with_earlier_takes(self, heard: Said, unsure: Wordings, asked: Change | None) -> Said:
        take = heard.wordings
        if asked and len(gist(heard.text)) <= _LONGEST_MISSING_WORDS:
            take = with_the_words(unsure, asked, take)
        refused = (each for each in reversed(self._takes) if gist(each[0][0]) in self._refused)
        earlier = next((each for each in (unsure, *refused) if each and _are_tries(each, take)), None)
        if earlier is None and gist(take[0][0]) not in self._refused:
            return heard
        wordings = together([earlier, take] if earlier else [take], self._refused)
        if not wordings or wordings[0][1] < _WORTH_OFFERING:
            return Said("", sure=False)
        text, chance = wordings[0]
        # What was refused gives way to the next best, which the player will hear read back.
        is_sure = chance >= _SURE_TOGETHER or (
            heard.sure and (earlier is not unsure or gist(text) == gist(take[0][0]))
        )
        return replace(heard, text=text, sure=is_sure, wordings=wordings)


def _are_tries(first: Wordings, second: Wordings) -> bool:
    return are_alike(first[0][0], second[0][0]) or any(gist(text) == gist(second[0][0]) for text, _ in first)


def _is_a_set_reply(text: str) -> bool:
    """A command is no try at an answer, and two doubtful yeses do not make a sure one."""
    remark = Remark.of(text)
    found = remark.whole([*COMMANDS, "wait"])
    return remark.to_keeper or bool(found and not found.free) or bool(remark.whole(["yes", "no"]))
