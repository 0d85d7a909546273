"""The real Vosk library. The Korean model tests the plumbing; English needs KEEPER_VOSK_MODEL."""

import hashlib
import os
import shutil
import sys
import threading
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile

import numpy as np
import pytest

from keeper import places
from keeper.games.deck import Deck
from keeper.games.recall import Scene, SceneLine
from keeper.host.kit import make_judge
from keeper.language.expect import Expect, Kind
from keeper.language.intents import question as questions
from keeper.language.intents.interpreter import set_command
from keeper.language.listening.stakes import what_matters
from keeper.language.wordings import alternatives, doubtful_words, gist, near_entries
from keeper.problem import Problem
from keeper.speech.audio import RATE, Audio
from keeper.speech.recognisers.choice import open_recogniser
from keeper.speech.recognisers.recogniser import Preference
from keeper.speech.recognisers.vosk import Vosk, _Stream, grammar_of, guess_from
from keeper.storage.decks import builtin_deck
from keeper.tables.ears import Ears, common_words, open_ears, vocabulary_of
from keeper.tables.recorded import hear_a_turn
from tests.support.korean_vosk import korean, korean_model
from tests.support.player import spoken

CAT, CAR, TREE, MILK, HAT, CLOCK = "고양이", "자동차", "나무", "우유", "모자", "시계"
ENGLISH = os.environ.get("KEEPER_VOSK_MODEL")


def listing(*words):
    return Preference(
        {"word": dict.fromkeys(words, 1)}, {"start": {"word": 1}, "word": {"word": 1, "end": 1}}
    )


ALL_SIX = listing(CAT, CAR, TREE, MILK, HAT, CLOCK)


def said(text):
    return np.pad(korean(text).at_rate(RATE).samples, RATE // 3)


def heard(recogniser, samples, preference):
    stream = recogniser.stream(preference)
    stream.feed(samples)
    return stream.finish()


@pytest.fixture(scope="module")
def vosk():
    if not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng")
    return Vosk(korean_model(), {MILK: 1})


def test_the_grammar_grades_words_by_how_often_it_lists_them():
    chain = vocabulary_of(builtin_deck()).chain(Expect(Kind.ENTRY))
    grammar = grammar_of(Preference(*chain), common_words(), lambda phrase: phrase)
    counts = Counter(word for phrase in grammar for word in phrase.split())
    assert counts["lantern"] > 3 * counts["rucksack"] > 0
    assert counts["because"] and counts["[unk]"]


def test_long_talk_does_not_crowd_a_short_reply_out_of_the_opening():
    preference = Preference(
        {"reply": {"yes": 1}, "talk": {"well": 1, "now": 1}},
        {"start": {"reply": 3, "talk": 1}, "reply": {"end": 1}, "talk": {"talk": 9, "end": 1}},
    )
    listed = " ".join(grammar_of(preference, {}, lambda phrase: phrase)).split()
    assert listed.count("yes") / len(listed) == pytest.approx(0.75, abs=0.01)


def test_a_grammar_for_commands_has_decoys_for_table_talk():
    chain = vocabulary_of(builtin_deck()).chain(Expect(Kind.COMMAND))
    grammar = grammar_of(Preference(*chain), common_words(), lambda phrase: phrase)
    assert {"keeper pause", "keep", "her", "people"} <= set(grammar)


def test_alternatives_show_the_doubtful_word_and_offer_a_second_look():
    scores = {"paper boat on the bench": 90.0, "paper coat on the bench": 89.9, "paper boat on a bench": 85.0}
    guess = guess_from(scores, gist)
    assert (guess.text, guess.sure) == ("paper boat on the bench", False)
    assert doubtful_words(guess.wordings)[:2] == (1, 2)
    assert near_entries(guess.text, [guess.wordings]) == ("paper coat on the bench",)


@pytest.mark.parametrize(
    ("scores", "sure"),
    [({"yes": 9, "yeah": 9}, True), ({"yes": 9, "no": 8.8}, False), ({"yes [unk] not": 9}, False)],
)
def test_only_a_rival_that_means_something_else_is_cause_for_doubt(scores, sure):
    assert guess_from(scores, partial(what_matters, expect=questions.yes_no().expect)).sure == sure


def test_a_folder_that_is_no_model_is_refused(tmp_path):
    with pytest.raises(Problem, match="neither a Vosk model"):
        open_recogniser(str(tmp_path))


def test_a_damaged_model_is_refused(tmp_path):
    (tmp_path / "am").mkdir()
    (tmp_path / "am" / "final.mdl").write_bytes(b"rubbish")
    with pytest.raises(Problem, match="damaged"):
        open_recogniser(str(tmp_path))


def test_an_accented_path_is_explained_on_windows(tmp_path, monkeypatch):
    folder = tmp_path / "Zoë"
    (folder / "am").mkdir(parents=True)
    (folder / "am" / "final.mdl").touch()
    with monkeypatch.context() as patch, pytest.raises(Problem, match="KEEPER_MODELS"):
        patch.setattr(sys, "platform", "win32")
        Vosk(folder, {})


@pytest.mark.slow
class TestWithTheKoreanModel:
    def test_words_come_back_in_order(self, vosk):
        assert heard(vosk, said(f"{TREE}, {CAT}, {HAT}"), ALL_SIX).text == f"{TREE} {CAT} {HAT}"

    def test_a_pause_that_vosk_takes_for_the_end_loses_nothing(self, vosk):
        samples = np.concatenate([said(CAR), np.zeros(2 * RATE, np.float32), said(CLOCK)])
        assert heard(vosk, samples, ALL_SIX).text == f"{CAR} {CLOCK}"

    def test_a_decoy_keeps_an_unlisted_word_from_becoming_a_listed_one(self, vosk):
        assert heard(vosk, said(MILK), listing(TREE, HAT, "*")).text == MILK

    def test_a_stream_has_words_before_its_end(self, vosk):
        stream = vosk.stream(ALL_SIX)
        stream.feed(said(f"{CAT}, {CAR}"))
        assert stream.partial().startswith(CAT)
        stream.feed(said(TREE))
        assert stream.finish().text == f"{CAT} {CAR} {TREE}"

    def test_a_stream_can_be_asked_just_after_a_pause(self, vosk):
        stream, samples = vosk.stream(ALL_SIX), np.pad(said(CAT), (0, 3 * RATE))
        partials = []
        for start in range(0, len(samples), RATE // 4):
            stream.feed(samples[start : start + RATE // 4])
            partials.append(stream.partial())
        assert partials[-1] == CAT

    def test_what_was_followed_is_not_decoded_again(self, vosk, monkeypatch):
        ears = Ears(vosk, vocabulary_of(Deck("Korean", (Scene("K-1", (SceneLine(HAT, CAT, "zzqx", CAR),)),))))
        samples, fed, feed = said(f"{HAT}, {CAT}"), [], _Stream.feed
        monkeypatch.setattr(_Stream, "feed", lambda stream, new: fed.append(len(new)) or feed(stream, new))
        for end in (RATE // 2, RATE, len(samples)):
            ears.follow(Audio(samples[:end], RATE), Expect(Kind.ENTRY))
        assert ears.partial(Audio(samples, RATE), Expect(Kind.ENTRY)).startswith(HAT)
        assert sum(fed) == len(samples)

    def test_words_in_noise_come_with_rivals(self, vosk):
        samples = said(f"{TREE}, {CAT}, {HAT}")
        noise = np.random.default_rng(0).normal(0, 1, len(samples)).astype(np.float32)
        guesses = [heard(vosk, samples + level * noise, ALL_SIX) for level in (0.02, 0.03, 0.05)]
        assert any(alternatives(guess.wordings) and not guess.sure for guess in guesses)

    def test_a_whole_turn_is_followed_piece_by_piece(self, vosk):
        deck = Deck(
            "Korean", (Scene("K-1", (SceneLine(HAT, CAT, "on", CAR), SceneLine(CLOCK, TREE, "on", MILK))),)
        )
        pieces = [f"{HAT} {CAT}", CAR, f"{CLOCK} {TREE}"]
        samples = np.concatenate([np.pad(said(piece.replace(" ", ", ")), RATE) for piece in pieces])
        ears = Ears(vosk, vocabulary_of(deck))
        turn = hear_a_turn(Audio(samples, RATE), ears, make_judge(deck), shelves=False, together=False)
        assert (" ".join(turn.pieces), turn.broke_in) == (" ".join(pieces), [])

    @pytest.mark.parametrize("kind", Kind)
    def test_a_name_is_heard_at_every_kind_of_question(self, vosk, kind, monkeypatch):
        monkeypatch.setattr(vosk, "_decoys", {})  # this model cannot reliably tell the decoy from the name
        expect = Expect(kind, (CLOCK,), edits=True, intents=("yes", "no", "wishes", "player"), names=(CLOCK,))
        assert CLOCK in Ears(vosk, vocabulary_of(builtin_deck())).hear(Audio(said(CLOCK), RATE), expect).text

    def test_an_abandoned_utterance_leaves_nothing_behind(self, vosk):
        other = listing(CAT, HAT)
        vosk.stream(ALL_SIX).feed(said(f"{CAT}, {CAR}"))
        assert heard(vosk, said(HAT), other).text == HAT
        assert heard(vosk, said(CLOCK), ALL_SIX).text == CLOCK

    @pytest.mark.parametrize("words", [("zzqx",), ("<eps>", "#0"), ("",)])
    def test_a_grammar_that_would_crash_vosk_hears_nothing(self, vosk, words, monkeypatch):
        monkeypatch.setattr(vosk, "_decoys", {})
        assert heard(vosk, said(CAT), listing(*words)).text == ""

    def test_the_ears_hear_a_decks_words_and_name_those_the_model_lacks(self, vosk):
        lines = (SceneLine(HAT, CAT, "zzqx", CAR), SceneLine(CLOCK, TREE, "zzqx", "qqzw"))
        ears = Ears(vosk, vocabulary_of(Deck("Korean", (Scene("K-1", lines),))))
        assert ears.unknown_words() == ["qqzw", "zzqx"]
        at_48_khz = Audio(said(f"{HAT}, {CAT}"), RATE).at_rate(48_000)
        assert ears.hear(at_48_khz, Expect(Kind.ENTRY)).text == f"{HAT} {CAT}"

    def test_the_model_is_downloaded_unpacked_and_used(self, vosk, tmp_path, monkeypatch):
        source, archive = korean_model(), tmp_path / "site" / "small.zip"
        archive.parent.mkdir()
        with ZipFile(archive, "w") as packed:
            for path in source.rglob("*"):
                packed.write(path, f"vosk-model-small/{path.relative_to(source)}")
        server = ThreadingHTTPServer(
            ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=archive.parent)
        )
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        digest = hashlib.sha256(archive.read_bytes()).hexdigest()
        (tmp_path / "manifest.toml").write_text(f"""format = 1
            [models.vosk]
            about = "For a test"
            licence = "None stated"
            source = "http://127.0.0.1:{server.server_port}/"
            files = [{{ name = "small.zip", size = {archive.stat().st_size}, sha256 = "{digest}" }}]""")
        monkeypatch.setattr(places, "MANIFEST", tmp_path / "manifest.toml")
        monkeypatch.setenv("KEEPER_MODELS", str(tmp_path / "models"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        try:
            assert heard(open_recogniser("vosk"), said(CAR), ALL_SIX).text == CAR
        finally:
            server.shutdown()
            server.server_close()
            archive.unlink()
            shutil.rmtree(tmp_path / "models", ignore_errors=True)


@pytest.mark.slow
@pytest.mark.skipif(not ENGLISH, reason="set KEEPER_VOSK_MODEL to the folder of an English Vosk model")
class TestWithAnEnglishModel:
    @pytest.fixture(scope="class")
    def ears(self):
        return open_ears(builtin_deck(), ENGLISH)

    @pytest.mark.parametrize(
        ("text", "kind"),
        [
            ("silver basket under the window", Kind.ENTRY),
            ("star leaf cup bell key", Kind.ROW),
            ("yes", Kind.YES_NO),
        ],
    )
    def test_a_clear_reply_is_heard(self, ears, text, kind):
        assert ears.hear(spoken(text), Expect(kind)).text == text

    def test_only_a_command_is_a_command(self, ears):
        command, talk = (
            set_command(ears.hear(spoken(text), Expect(Kind.COMMAND)).text)
            for text in ("Keeper, repeat.", "People never repeat that story.")
        )
        assert (command.name, talk) == ("repeat", None)
