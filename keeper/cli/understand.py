"""`keeper understand`: what a game would make of spoken words."""

import argparse
import json
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

import msgspec

from keeper.cli.arguments import lines_of
from keeper.games.recall import LINES
from keeper.host.kit import make_judge
from keeper.language.dictation.scenes import scene_sheet
from keeper.language.dictation.turn import READ_BACK, Turn
from keeper.language.intents import question as questions
from keeper.language.intents.intent import (
    HOLD_OFF,
    LAST,
    UNCLEAR,
    Dispute,
    Intent,
    People,
    RuleQuestion,
    ScoreChange,
    Scores,
    SheetChange,
)
from keeper.language.intents.interpreter import Meaning
from keeper.language.intents.likeness import CANNOT
from keeper.language.intents.question import Question
from keeper.language.judge import Judge
from keeper.language.phrasings.phrasebook import SIDED
from keeper.language.phrasings.remark import Remark
from keeper.problem import Problem
from keeper.speech.models.store import fetch
from keeper.storage.decks import chosen_deck
from keeper.tables.understanding import ENCODER_MODEL, fit_every_topic, interpreter

_NOT_ACTED_ON = {
    CANNOT: "keeper cannot do that",
    HOLD_OFF: "it asks keeper to leave things as they are",
}
_EXAMPLE = 'For example: {"at": "play", "said": "keeper, who is winning?"}'


class Request(msgspec.Struct):
    at: Literal["yes-no", "count", "scores", "play", "dictation", "read-back"]
    said: str
    question: str = ""
    players: tuple[str, ...] = ()
    asked: str = ""
    sheet: tuple[str, ...] = ()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=f"JSON Lines, or - for stdin. {_EXAMPLE}")
    parser.add_argument("--deck", type=Path, metavar="FILE", help="know the words of your own deck")


def run(options: argparse.Namespace) -> int:
    lines, judge = lines_of(options.file), make_judge(chosen_deck(options.deck))
    try:
        fetch(ENCODER_MODEL)
        fit_every_topic()
    except Problem as problem:
        print(f"keeper: {problem} Until then it understands less.", file=sys.stderr)
    for line in lines:
        print(json.dumps(_answer(line, judge)), flush=True)
    return 0


def _answer(line: str, judge: Judge) -> dict[str, Any]:
    try:
        request = msgspec.json.decode(line, type=Request)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        return {"intent": None, "error": f"Cannot use this line: {str(error)[:120]}. {_EXAMPLE}"}
    if request.at == "scores" and request.asked not in (request.players or filter(None, [request.asked])):
        return {"intent": None, "error": 'Give "asked", and make it one of "players".'}
    return answer_to(request, judge)


def answer_to(request: Request, judge: Judge) -> dict[str, Any]:
    question = question_for(request, judge)
    return _fields(interpreter().understand(request.said, question), question)


def question_for(request: Request, judge: Judge) -> Question:
    players = request.players or tuple(filter(None, [request.asked]))
    return replace(_question(request, players, judge), players=players)


def _question(request: Request, players: tuple[str, ...], judge: Judge) -> Question:
    match request.at:
        case "yes-no":
            asked = Remark.of(request.question)
            return questions.yes_no(topic=next((t for t in SIDED if asked.find(f"asks-{t}")), ""))
        case "count":
            return questions.head_count()
        case "scores":
            return questions.scores(players.index(request.asked), LINES)
        case "play":
            return questions.commands()
    turn = Turn(request.sheet, (READ_BACK,) if request.at == "read-back" else ())
    return questions.sheet(turn, partial(scene_sheet, judge=judge))


def _fields(meaning: Meaning, question: Question) -> dict[str, Any]:
    intent, players = meaning.intent, dict(enumerate(question.players))
    sheet = {"sheet": question.turn.written} if question.scribe else {}
    if intent is None or intent.name in _NOT_ACTED_ON:
        return {"intent": None, **sheet, "why": _why(meaning, question)}
    others = [replace(intent, players=(seat,)) for seat in intent.players[1:] if intent.name == "leave"]
    further = [*others, *(each for each in intent.also if each.name != UNCLEAR)]
    also = {"also": [_slots(each, players) for each in further]} if further else {}
    return {**sheet, **_slots(intent, players), **also}


def _slots(intent: Intent, players: dict[int, str]) -> dict[str, Any]:
    is_a_game = intent.name in ("game", "switch-game", "rule-question")
    slots: dict[str, object] = {
        "number": intent.number,
        "player": None if intent.player is None else players.get(intent.player),
        "game" if is_a_game else "kind": intent.kind or None,
        "words": intent.words or None,
        "guessed": intent.guessed or None,
    }
    match intent:
        case Scores(scores=scores):
            slots["scores"] = {players[seat]: points for seat, points in scores if seat in players}
        case ScoreChange(round=number, gain=gain):
            slots |= {"round": number, "gain": gain or None}
        case Dispute(round=number):
            slots["round"] = "last" if number == LAST else number
        case People(names=names):
            slots["names"] = names or None
        case RuleQuestion(topics=topics):
            slots["topic"] = next(iter(topics), None)
        case SheetChange(sheet=sheet):
            slots["sheet"] = sheet
    name = "number" if intent.name == "head-count" else intent.name
    return {"intent": name, **{slot: value for slot, value in slots.items() if value is not None}}


def _why(meaning: Meaning, question: Question) -> str:
    if meaning.intent:
        return _NOT_ACTED_ON[meaning.intent.name]
    if meaning.query:
        return f"a game would say: {meaning.query}"
    if not meaning.to_keeper and not question.intents:
        return 'it does not say "keeper"'
    return (
        "it sounds like talk between players"
        if meaning.is_table_talk
        else "it fits nothing that can be said now"
    )
