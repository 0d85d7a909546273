"""Simulated players. They know only what keeper says aloud, and keep their own count of the score."""

import re
import tomllib
from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path

_FILE = tomllib.loads(Path(__file__).with_name("wordings.toml").read_text(encoding="utf-8"))
WORDINGS = {name: lines.strip().splitlines() for name, lines in _FILE.items()}
RAMBLES = (*WORDINGS["side-talk"], "I'm sure the goalkeeper finished the match with a broken finger")
ASKING_AGAIN = (
    r"^Say (?:that again|yes|a number|\d+ for|bell, key)",
    r"Say yes, no, or check",
    r"^(?:I'm not catching|I didn't follow|Not just now|I can't do that|I haven't put that down)",
    r"^I missed a word",
)
ASIDES = {
    "keeper, help": "help",
    "keeper, score": "score",
    "keeper, where are we": "where",
    "keeper, pause": "pause",
}
OWN_WORDS_SHARE = 0.7


@dataclass
class Saying:
    plain: str  # as keeper suggests it, which is what people fall back on
    own: str = ""
    mumbled: bool = False
    chatter: bool = False  # keeper should not react

    @property
    def text(self):
        return self.own or self.plain


def prompt(pattern, aside=False, calm=False):
    """Marks the method that answers a line of keeper's. An aside leaves the rest of the plan standing.

    At a calm moment, people may first come or go.
    """

    def mark(method):
        method.prompt = re.compile(pattern), aside, calm
        return method

    return mark


class People:
    def __init__(self, names, chance, coop=False, quarrelsome=True):
        self.names, self.chance, self.coop, self.quarrelsome = names, chance, coop, quarrelsome
        self.points = {}  # (round, name) -> what was earned, by their own count
        self.round, self.deal = 1, 0
        self.retries = self.own_wordings = self.rephrased = 0
        self.last, self.party, self._last_line = Saying(""), None, ""
        self._plan, self._news, self._said = deque(), [], []
        self._prompts = [
            (*method.prompt, method)
            for name in dir(type(self))
            if hasattr(method := getattr(self, name), "prompt")
        ]

    def totals(self):
        def total(name):
            return sum(points for (_, who), points in self.points.items() if who == self.scorer(name))

        return {name: total(name) for name in self.names}

    def scorer(self, name):
        return "The table" if self.coop else name

    def hear(self, line):
        self._news.append(line)
        if found := re.fullmatch(r"Round (\d+)(?: of \d+)?\.(?: .+ reads, and sits this one out\.)?", line):
            self.begin(int(found[1]))
        elif line.endswith("this one is yours.") and not self._last_line.startswith("Round"):
            self.begin(self.round)
        elif (found := re.fullmatch(r"Back to .+, in round (\d+)\.", line)) and (
            int(found[1]) != self.round or not self.deal
        ):
            self.begin(int(found[1]))  # keeper was killed between saving this round and announcing it
        self._last_line = line
        if self.party:
            self.party.hear(line)
        self.notice(line)

    def begin(self, number):
        self.round, self.deal, self._said = number, self.deal + 1, []
        self.new_card()

    def present(self):
        return self.party.present(self.round) if self.party else self.names

    def may_go(self, name):
        return (self.round, name) not in self.points

    def new_card(self):
        pass

    def notice(self, line):
        pass

    def reply(self):
        """What they say next, if anything."""
        news, self._news = self._news, []
        answers = (
            (found, *rest)
            for line in reversed(news)
            for pattern, *rest in self._prompts
            if (found := pattern.search(line))
        )
        if answer := next(answers, None):
            found, aside, calm, method = answer
            first = self.party.sayings() if calm and self.party else []
            is_gone = first and found.groups() and found[1] in set(self.names) - set(self.present())
            sayings = [*first, *(() if is_gone else method(*found.groups()))]
            sayings = [said if isinstance(said, Saying) else Saying(said) for said in sayings]
            self._plan = deque([*sayings, *(self._plan if aside else ())])
        if not self._plan:
            return None
        self.last = self._plan.popleft()
        self._said.append(self.last.text.lower())
        self.own_wordings += bool(self.last.own)
        return self.last

    def forget_plan(self):
        self._plan.clear()
        if self.party:
            self.party.is_due = True

    def sometimes(self, share):
        return self.chance.random() < share

    def rambling(self):
        return [Saying(self.chance.choice(RAMBLES), chatter=True)] if self.sometimes(0.3) else []

    def in_own_words(self, kind, plain, **slots):
        own = self.chance.choice(WORDINGS[kind]).format(**slots)
        return Saying(plain, own if self.sometimes(OWN_WORDS_SHARE) else "")

    def untidily(self, said):
        """The words, perhaps after a mumble or an interruption."""
        said = said if isinstance(said, Saying) else Saying(said)
        if self.sometimes(0.08):
            aside = self.chance.choice(list(ASIDES))
            return [self.in_own_words(ASIDES[aside], aside), said]
        return [replace(said, mumbled=True), said] if self.sometimes(0.08) else [said]

    def plainly(self):
        """What they say when their own words have got them nowhere."""
        self.rephrased += bool(self.last.own)
        self.last = Saying(self.last.plain)
        return self.last

    @prompt("|".join(ASKING_AGAIN), aside=True)
    def again(self):
        if self.last.mumbled or self.last.chatter or self.last.plain in ASIDES:
            return []
        self.retries += 1
        return [self.plainly()]

    @prompt(r"^I heard .+\. Did .+ say (.+)\?", aside=True)
    def second_look(self, words):
        return ["yes" if any(words.lower() in said for said in self._said) else "no"]

    @prompt(r"^Yes, it's .+ now\.", aside=True)
    def taken_as_late(self):
        return [self.last.plain]

    @prompt(r"^Paused\.", aside=True)
    def paused(self):
        return [*self.rambling(), self.in_own_words("go-on", "keeper, go on")]

    @prompt(r"^Shall I explain the rules")
    def no_rules(self):
        return [self.in_own_words("no-rules", "no")]

    @prompt(r"^(?:Any line again|Any other|Keep that ruling|Anything to change)")
    def declined(self):
        return ["no"]

    @prompt(r"^(?:Stop here|End the contest|Play on with newly made|Change .+ for round)", aside=True)
    def misheard_command(self):
        return ["no", *([self.plainly()] if self.last.own else [])]

    @prompt(r"^(?:Add \w+ to the game|Is \w+ (?:leaving|sitting) .+)\?", aside=True)
    def coming_or_going(self):
        return ["yes"] if self.party and self.party.request else self.misheard_command()

    @prompt(r"^End the game now(, without this round)?\?", aside=True)
    def end_now(self, is_dropped):
        if not (self.party and self.party.happened.get(self.round) == "stop"):
            return self.misheard_command()
        if is_dropped:
            self.party.drop_this_round()
        return ["yes"]

    @prompt(r"^Which number\?", aside=True)
    def mistaken_for_an_edit(self):
        return ["cancel", *([] if self.last.chatter else [self.plainly()])]

    @prompt(r"^Cancel this round")
    def void(self):
        return ["yes" if "void" in self.last.plain else "no"]

    @prompt(r"^Play again\?")
    def game_over(self):
        return [self.in_own_words("no-more", "no")]
