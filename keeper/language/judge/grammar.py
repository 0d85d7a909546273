"""The small words that hold an entry together, and what each does."""

from enum import Enum, auto
from typing import NamedTuple

from keeper.language.phrasings.phrasebook import weighted_wordings
from keeper.language.text import plain_words


class Role(Enum):
    DETAIL = auto()
    THING = auto()  # an object or a place
    EITHER = auto()  # "glass", "feather": a detail or a thing
    RELATION = auto()
    HOLDS = auto()  # "a box containing ...": the place comes first
    ARTICLE = auto()
    PRONOUN = auto()
    BE = auto()
    WITH = auto()
    OF = auto()
    AND = auto()
    PAUSE = auto()
    NOT = auto()
    OR = auto()
    MAYBE = auto()
    CORRECTION = auto()
    WITHDRAWAL = auto()
    ASIDE = auto()  # opens a story
    FILLER = auto()
    UNKNOWN = auto()


class Token(NamedTuple):
    role: Role
    key: str
    text: str  # as it may be said back in a reason
    start: int = 0
    end: int = 0
    guessed: bool = False  # mended from a misspelling


NAMING = frozenset({Role.DETAIL, Role.THING, Role.EITHER})
TELLING = NAMING | {Role.UNKNOWN}  # a word that keeper does not know may be a name too
CONTENT = NAMING | {Role.RELATION}
USUAL_RELATIONS = ("in", "on", "by", "under", "over", "behind", "infrontof")  # keys


FIRM_CORRECTIONS = frozenset(weighted_wordings("firm-correction"))

_PHRASES = {
    Role.HOLDS: "containing, contained, contains, holding, held, holds",
    Role.ARTICLE: "a, an, the, some, this, these, those, his, their, its, your, another, teh, da, any",
    Role.PRONOUN: "it, them, her, him, which, there, here, they, itself, where",
    Role.BE: "is, was, are, were, be, been, being",
    Role.WITH: "with, had, has, have, having, got, w",
    Role.OF: """of, made of, made by, made from, made out of, out of, made with, made in, from, covered in,
        covered with, decorated with, done in, cut from, cut out of, carved from, carved out of""",
    Role.AND: "and, also, plus, then, as well as, but, next, next one, after that",
    Role.NOT: """not, never, without, neither, nor, non, nothing, none, except, anything but, anywhere but,
        instead of, rather than, other than, as opposed to, no longer, minus, lacking, hardly, nowhere,
        missing from, absent, nobody, no one, lacked, lacks, zero, far from, not true, nowhere near""",
    Role.OR: "or, versus, vs, and or, alternatively, unless, if not, failing that, otherwise",
    Role.MAYBE: "maybe, perhaps, possibly, might, could, may, probably",
    Role.WITHDRAWAL: """scratch that, strike that, scrap that, forget that, forget it, cancel that,
        ignore that, delete that, cross that out, never mind, nevermind, i take that back, take that back,
        is wrong, was wrong, that wrong, that is not right, that not right, that not it, start again,
        start over""",
    Role.ASIDE: """my, our, we, we had, we have, like my, like our, like mine, like the one, like the ones,
        like those, like the kind, like the sort, like you, like we, like i, like in, like at, like what,
        like they, like a, reminds me, reminded me, made me think, makes me think, because, cos, i had,
        i have, i used to, used to, when i, same as, she, he, i love, i like, i want, i keep, i bought,
        i always, you get, you find, you buy, you wear, you use, such as, i first thought,
        at first i thought, i was going to say, i was about to say, i nearly said, i almost said""",
    Role.FILLER: """i, am, me, you, that, one, ones, so, well, okay, ok, oh, yes, yeah, yep, yup, right,
        now, like, just, very, really, quite, pretty, all, too, again, as well, please, thanks, thank you,
        dear, either, do, did, does, can, will, would, must, to, as, up, down, out, about, if, what, who,
        how, when, definitely, certainly, surely, obviously, basically, anyway, honestly, somewhere,
        somehow, slightly, think, thought, guess, believe, reckon, suppose, remember, recall, say, said,
        see, saw, know, sure, i felt, it felt like, felt like, feel like, looked like, looks like, seemed,
        seem, let, lets, gosh, let me, let me see, let me think, you know, im, ive, thats, theres, wanna,
        gonna, going to, go with, i want to say, i would say, i had say, i have got, i have a feeling,
        was it, is it, what was it, where was it, what it called, what is it called, what do you call it,
        not sure, not certain, not positive, not too sure, not really sure, not quite sure,
        not totally sure, not entirely sure, not completely sure, not 100, not a hundred, not mistaken,
        if i am not mistaken, if i am not wrong, do not know, do not really know, dunno, no idea, no clue,
        no doubt, pass, skip, blank, can not remember, do not remember, can not recall, can not think,
        can not forget, not forget, never forget, do not quote me, do not quote me on that,
        do not hold me to it, do not ask me why, was not it, was not there, is not it, is not there,
        were not they, did not it, did not they, innit, had not it, was it not, was there not,
        believe it or not, why not, more or less, or so, or something, or other, or whatever,
        or something like that, or some such, or what, or anything, or thereabouts, by the way, on the card,
        in the list, on the list, in my head, in my mind, in the scene, right or wrong, like it or not,
        go on, further on, later on, early on, earlier on, and so on, come on, carry on, moving on,
        on earth, at all, at least, at last, at a guess, in any case, in there, over there, over here,
        off the top of my head, on the tip of my tongue, my guess, my answer, my turn, my next one,
        my first one, my last one, oh my, my goodness, my word, my god, my dear, my love, a second, a sec,
        just a minute, give me a minute, a moment, on line, in line, a bit, a lot, a lot of, lots of,
        loads of, of course, kind of, sort of, type of, kinda, sorta, of some kind, of some sort, pair of,
        set of, piece of, bit of, pile of, stack of, length of, sheet of, couple of, bunch of, heap of,
        flight of, strip of, scrap of, one of those, one of them, one of these, one of, in half, in two,
        in pieces, in colour, in color, in shape, in size, in the shape of, in the form of, shaped like,
        shaped like a, shaped, made into, turned into, coloured, colored, colour, color, pattern, patterned,
        print, design, style, looking, material, all over, all over it, lying, lay, laying, laid, sitting,
        sat, sits, standing, stood, resting, rested, hanging, hung, hangs, left, put, placed, hidden,
        hiding, tucked, propped, perched, dropped, draped, found, kept, stuck, made, carved, somebody,
        someone, first, second, third, last, number, answer, or am i, or did i, or have i, at this,
        at these, even, exactly, hear, heard, find, imagine, mention, mentioned, sit, lie, look, looked,
        get, go, goes, went, still, only, kindly""",
}

PHRASES: dict[tuple[str, ...], Role] = {
    plain_words(phrase): role for role, phrases in _PHRASES.items() for phrase in phrases.split(",")
} | dict.fromkeys(map(plain_words, weighted_wordings("correction")), Role.CORRECTION)
