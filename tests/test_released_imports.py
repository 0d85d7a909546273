"""What programs may import. Everything else in the package is free to move."""

from importlib import import_module

import pytest

RELEASED = {
    "cli.main": "COMMANDS main",
    "problem": "Problem",
    "language.judge": "LONGEST_ENTRY Verdict Mark Judge",
    "language.rows": "RowReading ShelfReading read_row read_shelf",
    "language.claims": "CLAIM_PHRASES CLAIM_WORDS read_claim mended objects Ambiguous Impossible Unreadable",
    "storage.decks": "DeckFile load_deck builtin_deck chosen_deck find_deck imported_decks path_for",
    "storage.history": "past_games game_to_resume personal_best",
    "storage.journal": "FORMAT SavedGame Journal journal_paths read_journal",
    "storage.equivalents": "Equivalents user_file load_equivalents",
    "storage.dictionary": "EnglishDictionary",
    "tables.ears": "Ears open_ears vocabulary_of common_words models_needed",
    "speech.audio": "Samples LONGEST_SECONDS Audio silence decibels one_channel read_audio "
    "decode_audio wav_bytes write_wav",
    "games.codes": "GENERATED OWN content_of code_for",
    "games.dealing": "C needs_reshuffle draw draw_from_discards",
    "games.deck": "Card Deck",
    "games.facts": "Answers Dealt Read PensDown Drafted Locked Revealed Scored Ruled Moved Voided "
    "Closed Agreed Ended RoundFact Fact",
    "games.game": "Round Game",
    "games.generate": "Thing Theme make_scenes make_shifts",
    "games.memorandom": "HAND WILDS FEWEST_PLAYERS ORDINALS Rank COLOURS SHAPES NUMBERS SUITS Card WILD "
    "PRIMARY_CARDS BY_LABEL full_deck Tier TIERS Run GridLine lines_of Claim "
    "claims_of Finding judge points_for check_cards spoken_list tier_named",
    "games.memorandom_house": "USUAL_TIER USUAL_ROUNDS WINNING_POINTS PRINTED_LIMIT House",
    "games.memorandom_play": "Move deal Play can_be_replayed",
    "games.recall": "LINES COOP_TARGET_PER_ROUND SceneLine Scene Ruling",
    "games.setup": "MOST_PLAYERS MOST_ROUNDS SOLO_ROUNDS ACCESS_LIMITS TEAM GameName TITLES Way "
    "Privacy Seat Access GENTLE Turn Setup usual_rounds",
    "games.shift": "OBJECTS SHELVES SWAPS STUDY_SECONDS GAP_SECONDS ANSWER_SECONDS Row Swap "
    "ShiftCard make_card",
}


@pytest.mark.parametrize("module", RELEASED)
def test_a_released_name_still_imports_from_its_path(module):
    offered = vars(import_module(f"keeper.{module}"))
    assert [name for name in RELEASED[module].split() if name not in offered] == []
