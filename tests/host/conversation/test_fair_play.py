"""No phone decides a score, no question is a dead end, and nothing on a phone is lost."""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from keeper.games.setup import GENTLE
from keeper.host.phones import Request
from keeper.host.setup.choices import SetupChoices
from keeper.host.table import InputEnded, PhoneNews, Said, Tapped
from keeper.host.views import MarkedSheet, Notice, OpenScene
from tests.support.memorandom import called_by
from tests.support.recall import BUCKET, DONE, SCARF
from tests.support.table import (
    After,
    FakePhones,
    ScriptedTable,
    Taps,
    evening_at,
    play,
    resume,
    totals,
    typed,
)

LOOKING = "Tap Next"
WAYS_BACK = {"Cancel", "No", "None", "Nobody", "Go on", "Skip"}
WORDS = ("a red kite on the roof", "Mo", "two red circles, wild", "cup leaf bell key star", "one blue square")


def on_phones(*replies, phones, **choices):
    choices = {"players": ",".join(phones.people), "cards": "RR-01 RR-02 RR-03", **choices}
    return play("recall", Taps("Start the game"), *replies, phones=phones, **choices)


def leaves(phones, name, finished=None):
    def step():
        phones.asking.append(Request(phones.people.pop(name), leaving=True, finished=finished))
        return PhoneNews(f"id-{name}")

    return step


class WanderingTable(ScriptedTable):
    """The laptop's page, in the hands of someone who tries anything."""

    def __init__(self, seed):
        super().__init__((), has_voice=False, pages=True)
        self._chance, self.prompts = Random(seed), set()

    def listen(self, expect, seconds=None):
        controls, chance = self.offers[-1], self._chance
        offered = controls.buttons_for(None)
        answers = [each.label for each in offered if each.answers]
        assert answers or controls.takes_words, self.lines[-3:]
        ways_back = (
            WAYS_BACK
            if controls.is_an_aside
            else {"Cancel this round", "Start again", "Done", "No", "Stop for now"}
        )
        assert ways_back & {each.label for each in offered}, self.lines[-3:]
        self.prompts.add(controls.prompt)
        if len(self.offers) > 1500:
            raise InputEnded
        if controls.takes_words and (not answers or chance.random() < 0.3):
            return typed(chance.choice(WORDS))
        commands = [each.label for each in offered if each.place == "menu" and each.label != "Stop for now"]
        return Tapped(controls.question, (chance.choice(commands if chance.random() < 0.15 else answers),))


@pytest.mark.parametrize("game", ["recall", "shift", "memorandom"])
@pytest.mark.parametrize(
    "choices",
    [
        {"names": ("Ana",)},
        {"names": ("Ana", "Ben", "Cal"), "dictating": (0,)},
        {"names": ("Ana", "Ben"), "coop": True, "access": GENTLE},
        {"names": ("Ana", "Ben"), "human_reader": True},
        {},
    ],
    ids=["solo", "paper", "gentle", "reader", "unset"],
)
def test_every_question_has_an_answer_and_a_way_back_on_the_laptops_page(game, choices):
    if game == "memorandom" and len(choices.get("names", "ab")) < 2:
        choices = {"names": ("Ana", "Ben"), "house": {"tier": 1, "tracking": True}}
    table = WanderingTable(seed=1)
    with suppress(InputEnded):
        evening_at(table, SetupChoices(1, game, **choices)).host()
    assert len(table.prompts) > 1


@pytest.mark.parametrize(
    ("asking", "question"),
    [
        ("keeper, give Ana another point", "Ana asks: Change Ana from 1 to 2"),
        ("keeper, take a point off Ben", "Ana asks: Change Ben from 1 to 0"),
        ("keeper, cancel the round", "Ana asks: Cancel this round"),
        ("keeper, stop scoring", "Ana asks: End the contest"),
        ("keeper, Ben has to leave", "Ana asks: Is Ben leaving now?"),
    ],
)
def test_a_phone_cannot_grant_its_own_request(asking, question):
    phones = FakePhones("Ana", "Ben")
    written = (phones.writes("Ana", SCARF), phones.writes("Ben", BUCKET))
    asked = After(LOOKING, Said(asking, guest="id-Ana"))
    table = on_phones(*written, asked, Said("yes", guest="id-Ana"), Taps("No", "Ben"), phones=phones)
    assert question in table.said and totals(table) == {"Ana": 1, "Ben": 1}


def test_nobody_confirms_their_own_claim():
    claims = ("real cards", "no", *called_by("Ana", Said("yes", guest="id-Ana")))
    table = play("memorandom", *claims, players="Ana,Ben", phones=FakePhones("Ana", "Ben"))
    assert not table.game.scored_rounds and table.buttons("Is it good?", "Ana") == []


def test_a_pause_covers_the_card_until_play_goes_on():
    table = play(
        "recall", After("dented bucket", "keeper, pause"), "keeper, go on", players="1", cards="RR-01"
    )
    paused = table.events.index(("say", "Paused. Say keeper, go on."))
    shown = [
        [what for kind, what in part if kind == "show"]
        for part in (table.events[:paused], table.events[paused:])
    ]
    assert shown[0][-1] == Notice("Covered for now") and isinstance(shown[1][0], OpenScene)


def test_a_changed_score_changes_every_view_of_it():
    phones = FakePhones("Ana", "Ben")
    changed = After(LOOKING, "keeper, change Ana's score to five")
    table = on_phones(phones.writes("Ana", SCARF), phones.writes("Ben"), changed, phones=phones)
    assert [view for view in phones.handed["id-Ana"] if isinstance(view, MarkedSheet)][-1].points == 5
    assert [view for view in table.views if hasattr(view, "sheets")][-1].sheets[0].points == 5
    assert table.offers[-2].overview.last_round.sheets[0].points == 5


def test_a_race_goes_on_if_its_last_point_is_taken_away():
    wins = (*called_by("Ana", "yes"),) * 5
    table = play(
        "memorandom",
        *wins,
        "keeper, change Ana's score to zero",
        players="Ana,Ben",
        house={"tier": 1, "five_points": True},
    )
    assert not table.game.ended and "Round 6." in table.lines


def test_a_guest_who_finishes_and_leaves_keeps_that_round_and_is_not_waited_for():
    phones = FakePhones("Ana", "Ben", "Cal")
    writing = (leaves(phones, "Cal", (SCARF, "")), phones.writes("Ana"), phones.writes("Ben"))
    looking = (After(LOOKING, Taps("Next", "Ana")), After(LOOKING, leaves(phones, "Ben")))
    table = on_phones(*writing, *looking, phones=phones)
    assert totals(table)["Cal"] == 1 and table.silence_before("Totals") < 5


def test_after_one_missed_round_keeper_asks_whether_a_guest_has_gone():
    phones = FakePhones("Ana", "Ben")
    table = on_phones(phones.writes("Ana"), phones.writes("Ben", done=False, present=False), phones=phones)
    assert "Has Ben gone? Ben sits out the next round." in table.said


def test_a_seat_is_held_when_the_table_will_not_end_the_game_without_it():
    phones = FakePhones("Ana")
    ana = phones.people["Ana"]

    def returns():
        phones.people["Ana"] = replace(ana, present=True)
        return PhoneNews(ana.id)

    table = on_phones(leaves(phones, "Ana"), Taps("No"), returns, phones=phones)
    assert "I'm holding the seat for Ana. Ana is back." in table.said and not table.game.scored_rounds


def test_a_draft_goes_on_to_the_spoken_sheet_when_phones_are_off(home):
    on_phones(phones=FakePhones("Ana"))
    kept = {"id-Ana": {"proof": "", "sheet": "00001:0", "boxes": ["", SCARF]}}
    (home / "phones.json").write_text(json.dumps({"format": 1, "seats": kept}))
    assert totals(resume(*DONE)) == {"Ana": 1}


def test_one_phones_fragment_does_not_finish_anothers_entry():
    phones = FakePhones("Ben", "Cal")
    sent = (Said("a striped scarf", guest="id-Ben"), Said("on the bench", guest="id-Cal"))
    table = play("recall", "keeper, ready", "no", *sent, players="Ana,Ben,Cal", coop=True, phones=phones)
    assert table.game.rounds[0].drafts[0][0] == "a striped scarf"


def test_a_late_row_counts_if_the_others_agree():
    phones = FakePhones("Ana", "Ben")
    late = After(LOOKING, Taps("Send my late row", "Ana", words="cup, leaf, bell, blank, blank"))
    table = play("shift", "no", late, Taps("Yes", "Ben"), players="Ana,Ben", phones=phones, cards="SL-01")
    assert totals(table) == {"Ana": 3, "Ben": 0}


def test_a_guest_who_joins_at_the_summary_takes_the_solo_seat():
    phones = FakePhones()
    table = play(
        "recall", "keeper, ready", phones.writes("Ana", done=False), "no", players="1", phones=phones
    )
    assert [seat.name for seat in table.game.setup.seats] == ["Ana"]
