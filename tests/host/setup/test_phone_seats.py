from keeper.games.setup import Privacy, Way
from keeper.host.phones import BlankSheet
from keeper.host.table import Said
from keeper.host.views import MarkedSheet
from tests.support.table import After, FakePhones, play, resume, totals

SCARF, CROWN = "striped scarf on the stairs", "paper crown on the bench"


def test_guests_take_their_named_seats_and_the_rest_choose_paper_or_voice():
    table = play(
        "recall", "keeper, ready", "player three", "no", players="Ana,Ben,Cal", phones=FakePhones("ben")
    )
    assert [seat.way for seat in table.game.setup.seats] == [Way.PAPER, Way.PHONE, Way.VOICE]


def test_without_names_keeper_asks_only_how_many_have_no_phone():
    table = play(
        "recall", "keeper, ready", "one", "paper", "no", "no", coop=False, phones=FakePhones("Ana", "Ben")
    )
    assert [seat.name for seat in table.game.setup.seats] == ["Ana", "Ben", "Player 3"]


def test_the_round_locks_itself_when_every_phone_is_done_and_each_gets_only_its_own_marks():
    phones = FakePhones("Ana", "Ben")
    table = play(
        "recall", "no", phones.writes("Ana", SCARF, "", CROWN), phones.writes("Ben", SCARF),
        players="Ana,Ben", phones=phones, cards="RR-01",
    )  # fmt: skip
    assert totals(table) == {"Ana": 2, "Ben": 1}
    assert {view.who for view in phones.handed["id-Ben"] if isinstance(view, MarkedSheet)} == {"Ben"}


def test_a_phone_that_is_gone_does_not_block_the_table_and_keeps_what_it_had():
    phones = FakePhones("Ana", "Ben")
    table = play(
        "recall", "no", phones.writes("Ana"), phones.writes("Ben", SCARF, done=False, present=False),
        players="Ana,Ben", phones=phones, cards="RR-01",
    )  # fmt: skip
    assert totals(table) == {"Ana": 0, "Ben": 1}


def test_a_flat_battery_can_be_made_up_for_by_voice():
    phones = FakePhones("Ana", "Ben")
    table = play(
        "recall", "no", phones.writes("Ana"), phones.writes("Ben", SCARF, done=False, present=False),
        After("answer aloud?", "yes"), CROWN, "keeper, finished", "yes",
        players="Ana,Ben", phones=phones, cards="RR-01",
    )  # fmt: skip
    assert totals(table) == {"Ana": 0, "Ben": 2}


def test_shift_log_takes_whatever_the_phones_hold_when_time_is_up():
    phones = FakePhones("Ana", "Ben")
    table = play(
        "shift", "no", After("Write", phones.writes("Ana", "cup", "", "bell", "", "", done=False)),
        players="Ana,Ben", phones=phones, cards="SL-01",
    )  # fmt: skip
    assert table.silence_before("Time.") == 45 and totals(table) == {"Ana": 2, "Ben": 0}
    assert any(isinstance(view, BlankSheet) and view.choices for view in phones.handed["id-Ben"])


def test_a_game_resumed_without_phones_goes_on_by_voice():
    play("recall", "no", players="Ana", phones=FakePhones("Ana"), cards="RR-01")
    assert totals(resume(SCARF, "keeper, finished", "yes")) == {"Ana": 1}


def test_a_phone_cannot_fill_or_lock_the_sheet_that_another_player_dictates():
    phones = FakePhones("Ben")
    meddling = [Said(text, guest="id-Ben") for text in (CROWN, "keeper finished", "yes")]
    table = play(
        "recall", "keeper, ready", "no", phones.writes("Ben"), SCARF, *meddling,
        players="Ana,Ben", dictating=(0,), phones=phones, cards="RR-01",
    )  # fmt: skip
    assert table.game.rounds[0].drafts[0] == (SCARF,) and 0 not in table.game.rounds[0].sheets


def test_a_card_each_stays_fair_when_a_game_is_resumed_without_its_phones():
    phones, done = FakePhones("Cal"), ("keeper, finished", "yes")
    play(
        "recall", "keeper, ready", "no", phones.writes("Cal"), *done, *done, "keeper, quit", "yes",
        players="Ana,Ben,Cal", dictating=(0, 1), privacy=Privacy.CARD_EACH, rounds=2, phones=phones,
    )  # fmt: skip
    game = resume(*done * 3).game
    assert game.ended and [game.maximum(seat) for seat in range(3)] == [12, 12, 12]
