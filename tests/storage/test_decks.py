from pathlib import Path

import pytest

from keeper.problem import Problem
from keeper.storage.deck_files.toml import as_toml
from keeper.storage.decks import builtin_deck, chosen_deck, load_deck, path_for
from tests.support.decks import GARDEN, HEADER, HOUSE, ROWS, TEXT, delimited, saved, sentences

PUBLISHED_FINAL_SHELVES = [
    "cup leaf bell key star",
    "bell leaf cup key star",
    "bell key star cup leaf",
    "star key cup bell leaf",
    "cup bell key star leaf",
    "cup leaf key bell star",
    "star cup bell key leaf",
    "cup key leaf bell star",
    "key star cup leaf bell",
    "star key bell leaf cup",
    "leaf star bell cup key",
    "bell leaf star cup key",
]


def labelled(*labels):
    return delimited([HEADER, *([labels[int(row[0]) - 1], *row[1:]] for row in ROWS)])


def test_the_built_in_scenes_are_whole():
    scenes = builtin_deck().scenes
    lines = [line for scene in scenes for line in scene.lines]
    assert [scene.code for scene in scenes] == [f"RR-{number:02}" for number in range(1, 25)]
    assert len(lines) == 144
    slots = ("detail", "object", "relation", "place")
    assert [len({getattr(line, slot) for line in lines}) for slot in slots] == [47, 82, 9, 97]
    assert {(line.article, line.place_article) for line in lines} == {("a", "the")}


def test_the_swaps_lead_to_the_published_answers():
    assert [" ".join(card.final) for card in builtin_deck().shifts] == PUBLISHED_FINAL_SHELVES


def test_a_card_keeps_its_code_when_others_move_and_loses_it_when_it_changes(tmp_path):
    house, garden = load_deck(saved(tmp_path, "a.txt", TEXT)).scenes
    other = "\n".join([*GARDEN, "", *HOUSE]).replace("brass", "silver")
    moved, changed = load_deck(saved(tmp_path, "b.txt", other)).scenes
    assert moved.code == garden.code
    assert changed.code not in (house.code, garden.code)


def test_a_label_that_any_deck_might_use_is_a_title_and_not_a_code(tmp_path):
    deck = load_deck(saved(tmp_path, "a.csv", labelled("Kitchen", "A1")))
    assert [(scene.code[:3], scene.title) for scene in deck.scenes] == [("MY-", "Kitchen"), ("MY-", "A1")]
    assert deck.card("kitchen") is deck.scenes[0]


def test_a_chosen_code_stays_unless_it_is_a_built_in_cards(tmp_path):
    deck = load_deck(saved(tmp_path, "a.csv", labelled("gran-01", "RR-01")))
    assert deck.scenes[0].code == "GRAN-01"
    assert deck.scenes[1].code.startswith("MY-")
    assert "belongs to a different built-in card" in deck.notes[0]


def test_a_repeated_card_has_a_code_of_its_own(tmp_path):
    deck = load_deck(saved(tmp_path, "a.txt", f"{TEXT}\n{TEXT}"))
    assert len({scene.code for scene in deck.scenes}) == 4


def test_a_deck_is_found_by_path_or_by_its_imported_name(tmp_path):
    source = saved(tmp_path, "a.txt", TEXT)
    path_for("Day Centre").parent.mkdir(parents=True)
    path_for("Day Centre").write_text(as_toml(load_deck(source)), encoding="utf-8")
    assert sentences(chosen_deck(Path("day centre"))) == sentences(chosen_deck(source)) == [HOUSE, GARDEN]
    with pytest.raises(Problem, match=r"no deck night.*Day Centre"):
        chosen_deck(Path("night"))


@pytest.mark.parametrize("name", ["", "../up", "a/b", "a\\b", ".hidden", "x" * 200])
def test_a_name_cannot_lead_out_of_the_decks_folder(name):
    with pytest.raises(Problem, match="cannot name a deck"):
        path_for(name)
