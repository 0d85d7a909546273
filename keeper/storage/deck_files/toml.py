"""keeper's own deck format, read and written."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from keeper.games.deck import Deck
from keeper.games.recall import LINES, SceneLine
from keeper.games.shift import ShiftCard
from keeper.storage.deck_files.characters import tidy
from keeper.storage.deck_files.draft import LONGEST_TITLE, DeckDraft, Mistake, checked_swap, quoted
from keeper.storage.deck_files.grammar import PLAIN_RELATIONS
from keeper.storage.deck_files.lines import LONGEST_PART, is_a_relation, line_from_parts
from keeper.storage.deck_files.sentences import LONGEST_SENTENCE, line_for_code, line_from_sentence
from keeper.storage.files import parse_toml

FORMAT = 2
CARD_HEADER = re.compile(r"^[ \t]*\[\[[ \t]*(scenes|shifts)[ \t]*\]\]", re.MULTILINE | re.IGNORECASE)
_PARTS = ("detail", "object", "relation", "place")
_ARTICLES = ("article", "place_article")


def read_toml(text: str, draft: DeckDraft) -> None:
    draft.limit_cards(len(CARD_HEADER.findall(text)))
    parsed = _parsed(text, draft)
    _check_format(parsed.get("format", FORMAT), draft)
    finder = _Finder(text)
    with draft.at("top of the file"):
        fields = _table(parsed, "format", "name", "credit", "scenes", "shifts")
        draft.name, draft.credit = _text(fields, "name")[:LONGEST_TITLE], _text(fields, "credit")[:200]
        scenes, shifts = _list(fields, "scenes"), _list(fields, "shifts")
        draft.limit_cards(len(scenes) + len(shifts))
        for index, scene in enumerate(scenes):
            with draft.at(finder.card("scenes", index)):
                _read_scene(scene, index, finder, draft)
        for index, card in enumerate(shifts):
            with draft.at(where := finder.card("shifts", index)):
                _read_shift(card, where, draft)


def as_toml(deck: Deck) -> str:
    """One line of text for each line of a card, which tomli-w would spread over five."""
    return "\n".join(_toml_lines(deck)) + "\n"


def _toml_lines(deck: Deck) -> Iterator[str]:
    lines = [line for scene in deck.scenes for line in scene.lines]
    is_plain = all(_fits_format_1(line) for line in lines) and all(
        len(scene.lines) == LINES for scene in deck.scenes
    )
    yield f"format = {1 if is_plain else FORMAT}"
    yield from _pairs({"name": deck.name, "credit": deck.credit})
    for scene in deck.scenes:
        yield from ("", "[[scenes]]", *_pairs({"code": scene.code, "title": scene.title}), "lines = [")
        yield from (f"  {_written(line)}," for line in scene.lines)
        yield "]"
    for card in deck.shifts:
        yield from ("", "[[shifts]]")
        yield from _pairs({"code": card.code, "title": card.title, "start": card.start, "swaps": card.swaps})


def _pairs(fields: Mapping[str, object]) -> list[str]:
    return [f"{key} = {_value(value)}" for key, value in fields.items() if value]


def _value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)  # for tidy strings and lists, JSON is TOML


def _fits_format_1(line: SceneLine) -> bool:
    return bool(line.detail) and line.relation in PLAIN_RELATIONS and not (line.text or line.sounds)


def _written(line: SceneLine) -> str:
    """In the shortest form that is read back as the same line."""
    fields = {key: value for key, value in asdict(line).items() if value or key in (*_PARTS, *_ARTICLES)}
    with suppress(Mistake):
        if line.text and line_from_sentence(line.text) == line:
            return _value(line.text)
        if line_from_parts(*(fields[part] for part in _PARTS)) == line:
            fields = {part: fields[part] for part in _PARTS}
    return f"{{ {', '.join(f'{key} = {_value(value)}' for key, value in fields.items())} }}"


class _Finder:
    """tomllib does not say where a value was, so this looks for it in the text."""

    def __init__(self, text: str) -> None:
        self._cards: dict[str, list[list[int]]] = {"scenes": [], "shifts": []}
        numbers: list[int] = []
        for number, line in enumerate(text.split("\n"), 1):
            if header := CARD_HEADER.match(line):
                numbers = [number]
                self._cards[header[1].lower()].append(numbers)
            elif line.lstrip().startswith(("{", '"', "'", "[[scenes.")):
                numbers.append(number)

    def card(self, kind: str, index: int) -> str:
        cards = self._cards[kind]
        return f"line {cards[index][0]}" if index < len(cards) else f"{kind[:-1]} {index + 1}"

    def line(self, scene: int, index: int, count: int) -> str:
        cards = self._cards["scenes"]
        if scene < len(cards) and len(cards[scene]) == count + 1:
            return f"line {cards[scene][index + 1]}"
        return f"{self.card('scenes', scene)}, entry {index + 1}"


def _parsed(text: str, draft: DeckDraft) -> dict[str, Any]:
    try:
        return parse_toml(text)
    except ValueError as error:
        raise draft.refusal(
            f"this is not valid TOML: {tidy(str(error))[:200]}. Check the quotes, commas and brackets there."
        ) from error


def _check_format(version: object, draft: DeckDraft) -> None:
    if isinstance(version, int) and version > FORMAT:
        raise draft.refusal("this deck is in a newer format than this keeper reads. Update keeper.")
    if version not in (1, "1", FORMAT, str(FORMAT)):
        raise draft.refusal(f"the format is not one that keeper knows. Write: format = {FORMAT}")


def _read_scene(scene: object, index: int, finder: _Finder, draft: DeckDraft) -> None:
    fields = _table(scene, "code", "title", "lines")
    entries = _list(fields, "lines")
    lines: list[SceneLine | None] = [None] * len(entries)
    for position, entry in enumerate(entries):
        with draft.at(finder.line(index, position, len(entries))):
            lines[position] = _sentence(tidy(entry), draft) if isinstance(entry, str) else _line(entry)
    draft.add_scene(_text(fields, "code"), lines, _text(fields, "title"))


def _sentence(text: str, draft: DeckDraft) -> SceneLine:
    line = line_from_sentence(text)
    draft.for_codes[line] = line_for_code(text) or line
    return line


def _line(entry: object) -> SceneLine:
    fields = _table(entry, *_PARTS, *_ARTICLES, "text", "sounds")
    detail, thing, relation, place = parts = [_text(fields, part) for part in _PARTS]
    articles = {key: _text(fields, key) for key in _ARTICLES if key in fields}
    if any(len(article) > LONGEST_PART for article in articles.values()):
        raise Mistake(f"an article may have at most {LONGEST_PART} characters.")
    is_in_full = len(articles) == len(_ARTICLES) and thing and place and is_a_relation(relation)
    if is_in_full and max(map(len, parts)) <= LONGEST_PART:
        line = SceneLine(detail, thing, relation, place)  # there is nothing to interpret
    else:
        line = line_from_parts(*parts)
    article, place_article = (articles.get(key, getattr(line, key)) for key in _ARTICLES)
    text, sounds = _text(fields, "text")[:LONGEST_SENTENCE], line.sounds + _sounds(fields)
    return replace(line, article=article, place_article=place_article, text=text, sounds=sounds)


def _sounds(fields: Mapping[str, Any]) -> tuple[tuple[str, str], ...]:
    pairs = fields.get("sounds", [])
    if not (
        isinstance(pairs, list)
        and all(isinstance(pair, list) and [*map(type, pair)] == [str, str] for pair in pairs)
    ):
        raise Mistake('sounds are pairs of words, as in sounds = [["Niamh", "Neeve"]].')
    return tuple((tidy(word), tidy(sound)) for word, sound in pairs if tidy(word) and tidy(sound))


def _read_shift(entry: object, where: str, draft: DeckDraft) -> None:
    fields = _table(entry, "code", "title", "start", "swaps", "final")
    swaps = _list(fields, "swaps")
    if not all(isinstance(swap, list) and [type(shelf) for shelf in swap] == [int, int] for swap in swaps):
        raise Mistake("each swap is two shelf numbers, as in swaps = [[3, 1], [1, 5]].")
    checked = tuple(checked_swap(*swap) for swap in swaps)
    card = ShiftCard(_text(fields, "code"), _names(fields, "start"), checked, _text(fields, "title"))
    draft.add_shift(card)
    if "final" in fields:
        draft.compare_answer(where, card, _names(fields, "final"))


def _table(value: object, *keys: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Mistake(f"expected a table with the keys {', '.join(keys)}.")
    fields = {key.lower(): entry for key, entry in value.items()}
    for key in fields:
        if key not in keys:
            raise Mistake(f"{quoted(tidy(key))} is not a key here. Use {', '.join(keys)}.")
    if len(fields) < len(value):
        raise Mistake("a key is given twice, in different letter case. Keep one.")
    return fields


def _text(fields: Mapping[str, Any], key: str) -> str:
    value = fields.get(key, "")
    if not isinstance(value, str) and not (type(value) is int and abs(value) < 10**9):
        raise Mistake(f"{key} must be text in quotes.")
    return tidy(str(value))


def _list(fields: Mapping[str, Any], key: str) -> list[Any]:
    value = fields.get(key, [])
    if not isinstance(value, list):
        raise Mistake(
            f"{key} must be a list. Each card starts with [[scenes]] or [[shifts]], in two brackets."
        )
    return value


def _names(fields: Mapping[str, Any], key: str) -> tuple[str, ...]:
    return tuple(_text({key: name}, key).lower() for name in _list(fields, key))
