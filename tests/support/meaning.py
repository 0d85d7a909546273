"""What a game makes of some words, in the terms that tests compare."""

from dataclasses import replace
from functools import partial

from keeper.language.dictation.scenes import scene_sheet
from keeper.language.dictation.turn import READ_BACK, Turn
from keeper.language.intents import question as questions
from keeper.language.text import plain_words
from keeper.tables.understanding import interpreter
from tests.support.judging import judge

PLAYERS = ("Ana", "Ben", "Cal", "Dee")


def intent_of(said, question=None, typed=False):
    question = replace(question or questions.commands(), players=PLAYERS)
    return interpreter().understand(said, question, typed).intent


def sheet_question(entries, read_back=False):
    return questions.sheet(
        Turn(tuple(entries), (READ_BACK,) * read_back), partial(scene_sheet, judge=judge())
    )


def name_of(said, question=None, typed=False):
    intent = intent_of(said, question, typed)
    return intent and intent.name


def yes_no_in(said):
    return {"yes": True, "no": False}.get(name_of(said, questions.yes_no()))


def number_in(said):
    intent = intent_of(said, questions.number())
    return intent.number if intent and intent.name == "number" else None


def plain(text):
    return " ".join(plain_words(text))
