"""Simulated players of Room for Recall and Shift Log."""

import re

from keeper.language.numbers import number_word
from keeper.storage.decks import builtin_deck
from tests.soak.people import People, prompt

SCENE_LINE = re.compile(r"An? (.+?) (on|by|under|beside|inside|in|over|behind|beneath) the (.+)\.")
OTHER_WORDS = {
    "beside": "next to",
    "inside": "in",
    "under": "underneath",
    "beneath": "under",
    "tiny": "little",
}
OBJECTS = ("bell", "key", "leaf", "cup", "star")


def gist(words):
    """What a person checks in a read-back."""
    return "".join(
        word for word in re.findall(r"[a-z]+", words.lower()) if word not in ("a", "an", "the", "and")
    )


class CardPeople(People):
    """What the two games share: paper, a human reader, and arguing about scores."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.sheets = {}  # (deal, name) -> what they mean to answer
        self.called, self.miscounted = {}, []
        self.speaker = self.printed = self.changing = None

    def meant(self, name):
        name = self.scorer(name)
        if (self.deal, name) not in self.sheets:
            self.sheets[self.deal, name], self.points[self.round, name] = self.make_up_answers()
        return self.sheets[self.deal, name]

    def notice(self, line):
        if "reads, and sits this one out" in line:
            self.printed = self.take_printed_card()
        elif (echo := re.fullmatch(r"(\d+) points?\.", line)) and int(echo[1]) != self.points[
            self.round, self.speaker
        ]:
            self.miscounted.append((self.round, self.speaker))

    @prompt(r"say keeper, (ready|covered)\.(?: I'll call.*)?$")
    def when_told(self, command):
        return [*self.rambling(), f"keeper, {command}"]

    @prompt(r"tell me its|^Its .*\?$")
    def name_the_card(self):
        return [f"card {int(self.printed.code[3:])}"]

    @prompt(r"^Card (\S+), which begins")
    def confirm_the_card(self, code):
        return ["yes" if code == self.printed.code else "no"]

    @prompt(r"^Score for (.+)\?", calm=True)
    def paper_score(self, name):
        self.speaker = name
        self.meant(name)
        points = self.points[self.round, name]
        return self.untidily(self.in_own_words("my-score", str(points), points=points, name=name))

    @prompt(r"^Play again\?")
    def game_over(self):
        if self.quarrelsome and self.points and not self.miscounted and self.sometimes(0.15):
            self.miscounted.append(which := self.chance.choice(sorted(self.points)))
            self.points[which] = self.chance.randrange(6)
        if not self.miscounted:
            return self.untidily(self.in_own_words("no-more", "no"))
        self.changing = self.miscounted[-1]
        return [f"keeper, change the score for round {self.changing[0]}"]

    @prompt(r"^Which player\?", aside=True)
    def which_player(self):
        name = self.changing[1] if self.changing else self.speaker
        return [f"player {self.names.index(name) + 1}"]

    @prompt(r"^(.+) has \d+ for round (\d+)\. New score\?")
    def new_score(self, name, number):
        if (int(number), self.scorer(name)) != self.changing:
            return ["cancel"]
        self.miscounted = [which for which in self.miscounted if which != self.changing]
        return [str(self.points[self.changing])]


class RecallPeople(CardPeople):
    def new_card(self):
        self.card, self.listing, self.wording, self.mends = [], [], None, 0

    def take_printed_card(self):
        scene = self.chance.choice(builtin_deck().scenes)
        self.card = [SCENE_LINE.fullmatch(str(line)).groups() for line in scene.lines]
        return scene

    def notice(self, line):
        super().notice(line)
        if (found := SCENE_LINE.fullmatch(line)) and len(self.card) < 6 and found.groups() not in self.card:
            self.card.append(found.groups())
        elif line in ("I heard:", "I have no answers. Lock an empty sheet?"):
            self.listing = []
        elif found := re.fullmatch(r"(\d+), (.+)", line):
            self.listing += [None] * (int(found[1]) - len(self.listing))
            self.listing[int(found[1]) - 1] = found[2]
        elif line.startswith("Removed: ") and line.removeprefix("Removed: ") in self.listing:
            self.listing[self.listing.index(line.removeprefix("Removed: "))] = None

    def right(self, index):
        thing, relation, place = self.card[index]
        words = f"a {thing} {relation} the {place}".split()
        return " ".join(OTHER_WORDS.get(word, word) if self.sometimes(0.4) else word for word in words)

    def wrong(self, index):
        """The right thing in another line's place."""
        return f"a {self.card[index][0]} {self.card[index][1]} the {self.card[index - 1][2]}"

    def make_up_answers(self):
        recalled = self.chance.sample(range(6), self.chance.randint(0, 6))
        right = [index for index in recalled if self.sometimes(0.75)]
        return [self.right(index) if index in right else self.wrong(index) for index in recalled], len(right)

    @prompt(r"^(?:Write up to|Write\.$|Writers, when|Say keeper, finished, when you are)", calm=True)
    def write(self):
        void = (
            [self.in_own_words("void", "keeper, void")] if self.quarrelsome and self.sometimes(0.04) else []
        )
        return [*self.rambling(), *void, *self.untidily(self.in_own_words("finished", "keeper, finished"))]

    @prompt(r"^Anyone still writing")
    def still_writing(self):
        return ["wait"] if self.sometimes(0.1) else ["no"]

    @prompt(r"what do you remember\?$|^[A-Z][a-z]+\?$", calm=True)
    def one_memory(self):
        memories = self.meant("") if self.sometimes(0.6) else []
        return [*self.rambling(), *self.chance.sample(memories, min(len(memories), 1)), "keeper, next"]

    @prompt(r"^Talk it over(\. \w+ will)?")
    def talk_it_over(self, someone_writes):
        if someone_writes:
            return [*self.rambling(), *self.untidily("keeper, take answers")]
        return self.dictate(None)

    @prompt(r"^That is \w+, and the sheet holds")
    def too_many(self):
        stray = self.strays()[0]
        self.listing[stray - 1] = None
        return [f"number {stray}"]

    def heard(self):
        meant = self.meant(self.speaker or self.names[0])
        return [
            next((entry for entry in meant if gist(entry) in gist(line or "")), None) for line in self.listing
        ]

    def strays(self):
        heard = self.heard()
        return [
            n
            for n, entry in enumerate(heard, 1)
            if self.listing[n - 1] and (entry is None or entry in heard[: n - 1])
        ]

    @prompt(r"^(?:No reactions, please\. )?(?:(.+), y|Y)our answers\?", calm=True)
    def dictate(self, name):
        self.speaker, self.mends = name or self.names[0], 0
        said = []
        for entry in self.meant(self.speaker):
            if self.sometimes(0.15):  # in pieces
                said += [
                    part.strip() for part in re.split(r"(?= (?:on|by|under|in|over|behind) the )", entry)
                ]
            elif self.sometimes(0.1):
                said += ["a purple kite on the roof", "keeper, undo", entry]
            elif said and self.sometimes(0.15) and isinstance(said[-1], str) and said[-1].startswith("a "):
                said[-1] += f", and {entry}"
            else:
                said += [*self.rambling(), *self.untidily(self.in_own_words("entry", entry, entry=entry))]
        return [*said, self.in_own_words("sheet-done", "keeper, finished")]

    @prompt(r"^(?:Is that what you|Is the sheet|I have no answers|Tell me what to|I haven't changed)")
    def check(self):
        missing = [entry for entry in self.meant(self.speaker or self.names[0]) if entry not in self.heard()]
        stray = self.strays()
        if not (missing or stray):
            return self.untidily(self.in_own_words("yes", "yes"))
        self.retries += 1
        self.wording = missing[0] if missing else None
        if stray and not missing:
            return [self.in_own_words("remove", f"remove number {stray[0]}", number=number_word(stray[0]))]
        return [f"change number {stray[0]}"] if stray else [self.wording]

    @prompt(r"^Number \d\?")
    def reword(self):
        return [self.wording or "cancel"]

    @prompt(r"^To query an answer")
    def dispute(self):
        given = [entry for (deal, _), sheet in self.sheets.items() if deal == self.deal for entry in sheet]
        refused = [self.wrong(index) for index in range(6) if self.wrong(index) in given]
        if not (self.quarrelsome and refused and self.sometimes(0.5)):
            return []
        self.wording = self.chance.choice(refused)
        return [f"keeper, {self.chance.choice(['check', 'accept'])} {self.wording}"]

    @prompt(r'^Accept "(.+?)" as "(.+?)"')
    def accept(self, wording, line):
        if gist(wording) != gist(self.wording) or self.wording.split()[1:3] != line.split()[1:3]:
            return ["no"]
        for (deal, name), sheet in self.sheets.items():
            if deal == self.deal and self.wording in sheet and (deal, name) not in self.called:
                self.points[self.round, name] += 1
        return ["yes"]

    @prompt(r"^Score for (.+)\?", calm=True)
    def paper_score(self, name):
        self.called[self.deal, name] = True
        return super().paper_score(name)


class ShiftPeople(CardPeople):
    def new_card(self):
        self.shelves, self.updates, self.listing = {}, set(), []

    def take_printed_card(self):
        card = self.chance.choice(builtin_deck().shifts)
        self.shelves = dict(enumerate(card.start, 1))
        for number, (first, second) in enumerate(card.swaps, 1):
            self.swap(number, first, second)
        return card

    def swap(self, number, first, second):
        if number not in self.updates:  # a repeat is not a second swap
            self.updates.add(number)
            self.shelves[first], self.shelves[second] = self.shelves[second], self.shelves[first]

    def notice(self, line):
        super().notice(line)
        if (found := re.fullmatch(r"Shelf (\d), (\w+)\.", line)) and not self.updates:
            self.shelves[int(found[1])] = found[2]
        elif found := re.fullmatch(r"Update (\d)\. Swap shelves (\d) and (\d)\.", line):
            self.swap(*map(int, found.groups()))
        elif line.startswith("I heard: 1,"):
            self.listing = re.findall(r"\d, (\w+)\.", line)
        elif (found := re.fullmatch(r"(\d), (\w+)\.", line)) and self.listing:
            self.listing[int(found[1]) - 1] = found[2]

    def make_up_answers(self):
        truth = [self.shelves[shelf] for shelf in range(1, 6)]
        row = [held if self.sometimes(0.7) else self.chance.choice([*OBJECTS, "blank"]) for held in truth]
        return row, sum(said == held for said, held in zip(row, truth, strict=True))

    @prompt(r"^Update \d\. Swap")
    def update(self):
        if self.last.plain != "keeper, repeat" and self.sometimes(0.12):
            return ["keeper, void" if self.quarrelsome and self.sometimes(0.1) else "keeper, repeat"]
        return self.rambling()

    @prompt(r"^Write\b")
    def think(self):
        return [*self.rambling(), *(["keeper, ready"] if self.sometimes(0.6) else [])]

    @prompt(r"^Does anyone want the rest")
    def time_left(self):
        return ["no"]

    @prompt(r"^(?:No reactions, please\. )?(?:(.+), y|Y)our five shelves\?", calm=True)
    def dictate(self, name):
        self.speaker = name or self.names[0]
        row = self.meant(self.speaker)
        forms = [
            ", ".join(row),
            ", ".join(f"{held} on {shelf}" for shelf, held in enumerate(row, 1)),
            ", ".join(row[:3]),  # a short row, to be mended at the read-back
        ]
        return [*self.untidily(self.chance.choices(forms, [6, 3, 1])[0]), "that's all"]

    @prompt(r"^Shelf (\d)\?")
    def shelf(self, number):
        return [self.meant(self.speaker)[int(number) - 1]]

    @prompt(r"^(?:Is that final|Tell me a shelf|I haven't changed)")
    def check(self):
        meant = self.meant(self.speaker)
        wrong = [
            n for n, (heard, said) in enumerate(zip(self.listing, meant, strict=True), 1) if heard != said
        ]
        self.retries += bool(wrong)
        return [f"change {wrong[0]}"] if wrong else self.untidily(self.in_own_words("yes", "yes"))
