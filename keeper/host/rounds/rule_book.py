"""Short answers about the rules, and the steps of a first lesson. Both are data, in files named rules.toml.

An entry is a text, or a table of texts: the first whose key is a true term applies, or else `otherwise`.
A text may quote a term, as in "{limit}".
"""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

Terms = Mapping[str, object]


class RuleBook:
    def __init__(self, modules: Sequence[str], terms: Terms) -> None:
        """The file beside an earlier module has the last word."""
        self._pages, self._terms = [_page_beside(module) for module in modules], terms

    def answer(self, topics: Sequence[str]) -> str:
        """To the first of these that the game has a rule about, or ""."""
        return next(filter(None, (self._text("answers", topic) for topic in topics)), "")

    def lesson(self, step: str) -> list[str]:
        return self._text("lesson", step).strip().splitlines()

    def _text(self, section: str, name: str) -> str:
        for page in self._pages:
            entry = page.get(section, {}).get(name, {})
            cases = {"otherwise": entry} if isinstance(entry, str) else entry
            for term, text in cases.items():
                if term == "otherwise" or self._terms[term]:
                    return str(text).format_map(self._terms)
        return ""


@cache
def _page_beside(module: str) -> dict[str, Any]:
    path = Path(str(import_module(module).__file__)).with_name("rules.toml")
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
