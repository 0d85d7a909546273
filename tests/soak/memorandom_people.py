"""Simulated MemoRandom players, with a deck of their own and their own reading of what makes a set."""

import itertools
import re

from tests.soak.people import People, prompt

NUMBERS, COLOURS, SHAPES = (
    ("one", "two", "three"),
    ("blue", "red", "yellow"),
    ("circle", "square", "triangle"),
)
WILD = (*NUMBERS, *COLOURS, *SHAPES)
TIERS = {1: (2, 1), 2: (3, 1), 3: (3, 2), 4: (4, 1), 5: (4, 2)}  # the grid's side, and cards from the hand


def read_out(cards):
    return ", ".join("wild" if card == WILD else " ".join(card) + "s" * (card[0] != "one") for card in cards)


class MemoRandomPeople(People):
    def __init__(self, *arguments, tier, **options):
        super().__init__(*arguments, **options)
        self.side, self.from_hand = TIERS[tier]

    def new_card(self):
        deck = [*itertools.product(NUMBERS, COLOURS, SHAPES), *[WILD] * 3]
        self.chance.shuffle(deck)
        rows = [[deck.pop() for _ in range(self.side)] for _ in range(self.side)]
        self.lines = {
            "top row": rows[0],
            "bottom row": rows[-1],
            "left column": [row[0] for row in rows],
            "right column": [row[-1] for row in rows],
        }
        self.hands = {name: [deck.pop(), deck.pop()] for name in self.names}
        self.caller, self.claims, self.heard, self.told = self.chance.choice(self.present()), {}, {}, None

    def may_go(self, name):
        return name != self.caller

    def is_a_set(self, name, rank, line):
        held = sum(rank in card for card in self.hands[name])
        return held >= self.from_hand and all(rank in card for card in self.lines[line])

    def claim_of(self, name):
        if name not in self.claims:
            every = list(itertools.product(WILD, self.lines))
            good = [claim for claim in every if self.is_a_set(name, *claim)]
            passes = name != self.caller and not good and self.sometimes(0.5)
            self.claims[name] = None if passes else self.chance.choice(good or every)
            self.points[self.round, name] = 1 if good else -1 if name == self.caller else 0
        claim = self.claims[name]
        return f"{claim[0]}{'' if claim[0] in COLOURS else 's'} on the {claim[1]}" if claim else "pass"

    def notice(self, line):
        if (found := re.fullmatch(r"(.+?)(?:: (.+ on the .+)| passes)\.", line)) and found[1] in self.names:
            self.heard[found[1]] = found[2] or "pass"
        elif found := re.fullmatch(r"(.+) calls MemoRandom!", line):
            self.told = found[1]

    @prompt(r" starts\.$|'s turn\.$| goes on\.$|Play on\.$", calm=True)
    def play_on(self):
        return [*self.rambling(), *self.untidily("keeper, MemoRandom")]

    @prompt(r"If I've lost track")
    def set_the_turn(self):
        return [f"keeper, set the turn to player {self.names.index(self.caller) + 1}"]

    @prompt(r"^Whose turn is it")
    def whose_turn(self):
        return self.who_called()

    @prompt(r"^Is that (.+) calling\?")
    def is_calling(self, name):
        return ["yes" if name == self.caller else "no"]

    @prompt(r"^Who called\?")
    def who_called(self):
        return [f"player {self.names.index(self.caller) + 1}"]

    @prompt(r"^Take back the call")
    def take_back(self):
        return ["no" if self.told == self.caller else "yes"]

    @prompt(r"^(.+), your claim")
    def claim(self, name):
        return self.untidily(self.claim_of(name)) if self.told in (self.caller, None) else ["keeper, undo"]

    @prompt(r"^A caller with no claim")
    def misheard_as_a_pass(self):
        return ["no"]

    def misheard(self):
        return [name for name, words in self.heard.items() if words != self.claim_of(name)]

    @prompt(r"^Did I get every claim right")
    def check(self):
        self.retries += bool(self.misheard())
        return ["no"] if self.misheard() else self.untidily(self.in_own_words("yes", "yes"))

    @prompt(r"^Whose claim is wrong")
    def whose(self):
        return [f"player {self.names.index((self.misheard() or self.names)[0]) + 1}"]

    @prompt(r"^(.+) claimed .* Is it good\?")
    def verdict(self, name):
        self.judged = name
        return ["check" if self.sometimes(0.4) else "yes" if self.points[self.round, name] > 0 else "no"]

    @prompt(r"^Read me the \w+ cards in (?:the (.+?)|.+'s hand)\.")
    def cards(self, line):
        self.reading = read_out(self.lines[line] if line else self.hands[self.judged])
        return [self.reading]

    @prompt(r"Again, from the first card\.$|\. Say that again\?$")
    def cards_again(self):
        self.retries += 1
        return [self.last]

    @prompt(r"\. Next\?$")
    def cards_cut_short(self):
        self.retries += 1
        return ["no"]

    @prompt(r"^I heard (.+)\. Right\?")
    def confirm_cards(self, cards):
        def ranks(words):
            return re.findall("|".join((*WILD, "wild")), words)

        self.retries += ranks(cards) != ranks(self.reading)
        return ["yes" if ranks(cards) == ranks(self.reading) else "no"]
