"""Telling the table how it stands: totals, the winner, the evening's wins, a goal and a personal best."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from keeper.games.game import Game
from keeper.games.levels import level_of
from keeper.host.rounds.session import Session
from keeper.host.views import Notice, Scores, Standing
from keeper.prose import counted, listed
from keeper.storage.history import past_games, personal_best

_MOST_TOTALS_UNASKED = 4
_UNEQUAL_ROUNDS = (
    "With unequal rounds, the winner has the most points a round, among those who play at least half."
)


def totals_so_far(game: Game) -> str:
    if game.setup.unscored:
        return "We are playing unscored."
    if not game.scored_rounds:
        return "No scores yet."
    if not game.is_a_contest:
        target = game.coop_target()
        return f"{sum(game.totals().values())} so far." + (f" The goal is {target}." if target else "")
    # Whoever has only read so far has no score, which is not a zero.
    played = [seat for seat in game.ranked() if game.rounds_of(seat)]
    return f"{'Points a round' if game.is_uneven else 'Totals'}: {_figures(game, played)}."


def announce_totals(session: Session) -> None:
    """Twelve totals after every round would be a chore to sit through, so a big table hears the leaders."""
    game = session.game
    words = totals_so_far(game)
    if game.is_a_contest and len(game.attendees) > _MOST_TOTALS_UNASKED and not game.setup.unscored:
        leaders = game.leaders()
        is_level = len(leaders) == len(game.attendees)
        who = "Everyone is level" if is_level else f"In the lead: {_names(game, leaders)}"
        words = f"{who}, with {_figure(game, leaders[0])}{' a round' * game.is_uneven}."
    rule = rule_for_unequal_rounds(session) if game.is_uneven else ""
    session.talk.say(rule, _how_it_stands(session), words, view=board(game, "Scores so far"))


def rule_for_unequal_rounds(session: Session) -> str:
    """Once an evening, and only where it could decide a game."""
    setup = session.setup
    has_a_winner = not (setup.coop or setup.unscored or session.game.has_a_finish_line)
    return session.talk.instruction(_UNEQUAL_ROUNDS) if has_a_winner else ""


def tally(games: Iterable[Game], always: bool = False) -> str:
    """The evening's wins, once there has been more than one contest."""
    contests = [game for game in games if game.winners()]
    if len(contests) < 2 - always:
        return "Nobody has won a game yet this evening." * always
    wins = Counter(game.setup.seats[seat].name for game in contests for seat in game.winners())
    return f"Wins this evening: {'; '.join(f'{name}, {count}' for name, count in wins.most_common())}."


def show_void(session: Session, why: str) -> None:
    notice = Notice("Round cancelled", ("No points for anyone",))
    for seat in range(len(session.setup.seats)):
        session.hand(seat, notice)
    session.talk.say(why, "That round is cancelled, with no points for anyone.", view=notice)


def announce_result(session: Session) -> None:
    game = session.game
    if game.setup.unscored or not game.scored_rounds:
        why = (
            "This game was unscored."
            if game.setup.unscored
            else "No round was finished, so there is no result."
        )
        session.talk.say(f"That's the end. {why}", view=Notice("Thanks for playing"))
        return
    rule = rule_for_unequal_rounds(session) if game.is_uneven else ""
    lines = _contest_result(game) if game.is_a_contest else _shared_result(session)
    if labels := game.labels():
        note = f"These scores are marked: {'; '.join(labels)}."
        lines.append(session.talk.instruction(note) if labels != ["a card each"] else "")
    view = board(game, "Final scores")
    if game.is_a_contest:
        lines.append(tally([*session.earlier, game]))
    else:
        view = replace(view, note=" ".join(filter(None, lines[1:])))
    session.talk.say(rule, _how_it_stands(session), *lines, view=view)


def in_a_line(game: Game) -> str:
    if not game.is_a_contest:
        return f"{sum(game.totals().values())} out of {sum(map(game.maximum, game.setup.scorers))}."
    return f"{_figures(game, [seat for seat in game.ranked() if game.rounds_of(seat)])}."


def _how_it_stands(session: Session) -> str:
    """A warm word, if the last round did something worth one."""
    game, warmth = session.game, session.talk.warmth
    if not game.is_a_contest or game.is_uneven or game.setup.unscored:
        return ""
    totals, leaders = game.totals(), game.leaders()
    last = [each for each in game.scored_rounds if each.turn.number == game.scored_rounds[-1].turn.number]
    before = {seat: totals[seat] - sum(each.points.get(seat, 0) for each in last) for seat in game.merits()}
    if leaders[1:]:
        return warmth.about("tie" if game.ended else "level") if totals[leaders[0]] > 0 else ""
    was_last = before[leaders[0]] == min(before.values()) < max(before.values()) - 1
    if was_last and last != game.scored_rounds:
        return warmth.about("comeback", session.name(leaders[0]))
    gap = totals[leaders[0]] - max((totals[seat] for seat in before if seat not in leaders), default=0)
    return warmth.about("close") if game.ended and gap == 1 and len(before) > 1 else ""


def _contest_result(game: Game) -> list[str]:
    leaders, played = game.leaders(), [seat for seat in game.ranked() if game.rounds_of(seat)]
    out_of = f", out of {game.maximum(leaders[0])}" if game.setup.points_a_round > 1 else ""
    scores = (
        f"Final scores{', in points a round' if game.is_uneven else out_of}: {_figures(game, played[::-1])}."
    )
    too_few = [seat for seat in played if seat not in game.merits()]
    unplaced = [f"{_names(game, too_few)} played under half of the rounds."] * bool(too_few)
    return [scores, *unplaced, _verdict(game)]


def _shared_result(session: Session) -> list[str]:
    game, scorer = session.game, session.game.leaders()[0]
    total, target = game.totals()[scorer], game.coop_target()
    who = "" if session.is_nameless_and_alone() else f"{game.setup.scorer_name(scorer)}, "
    lines = [f"Final score: {who}{total} out of {game.maximum(scorer)}."]
    if target is not None:
        met = total >= target
        lines.append(
            f"The goal was {target}. You win together!" if met else session.talk.warmth.about("together")
        )
    if game.is_solo and len(game.knobs()) == 1:
        best = personal_best(game, [saved for saved in past_games() if saved.path != session.journal.path])
        level = level_of(game.setup.game, game.knobs()[0]) if game.setup.lines or game.setup.swaps else None
        at = f" at level {level}" if level else ""
        if best is None or total >= best:
            said = {None: f"That is your score to beat{at}.", total: f"That equals your best{at}."}
            lines.append(
                said.get(best, f"A new personal best{at}! {session.talk.warmth.about('best')}".strip())
            )
        else:
            lines.append(f"Your best{at} is {counted(best, 'point')}.")
    return lines


def _figures(game: Game, seats: list[int]) -> str:
    return "; ".join(f"{game.setup.scorer_name(seat)}, {_figure(game, seat)}" for seat in seats)


def _figure(game: Game, seat: int) -> str:
    number = round(game.totals()[seat] / (game.rounds_of(seat) if game.is_uneven else 1), 2)
    return f"minus {-number:g}" if number < 0 else f"{number:g}"


def _names(game: Game, seats: list[int]) -> str:
    return listed([game.setup.scorer_name(seat) for seat in seats])


def board(game: Game, title: str = "") -> Scores:
    leaders, totals = game.leaders() if game.is_a_contest else [], game.totals()
    notes_of = {s: f"{_figure(game, s)} a round" for s in totals if game.is_uneven and game.rounds_of(s)}
    rows = tuple(
        Standing(game.setup.scorer_name(s), totals[s], s in leaders, notes_of.get(s, ""))
        for s in game.ranked()
    )
    notes = [
        totals_so_far(game) if game.is_uneven else "",
        _verdict(game) if game.winners() else "",
        "; ".join(game.labels()),
    ]
    return Scores(title, () if game.setup.unscored else rows, " ".join(filter(None, notes)), game.ended)


def _verdict(game: Game) -> str:
    return f"{_names(game, game.leaders())} {'share the win' if game.leaders()[1:] else 'wins'}!"
