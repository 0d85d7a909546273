"""Telling the table how it stands: totals, the winner, the co-op target and a personal best."""

from keeper.games.game import Game
from keeper.games.setup import TEAM
from keeper.host.rounds.session import Session
from keeper.host.views import Notice, Scores, Standing
from keeper.prose import counted, listed
from keeper.storage.history import past_games, personal_best

_MOST_TOTALS_UNASKED = 4


def totals_so_far(game: Game) -> str:
    if game.setup.unscored:
        return "We are playing unscored."
    if not game.scored_rounds:
        return "No scores yet."
    if len(game.setup.scorers) == 1:
        target = game.coop_target()
        return f"{game.totals()[TEAM]} so far." + (f" The goal is {target}." if target else "")
    # Whoever has only read so far has no score, which is not a zero.
    played = [(seat, total) for seat, total in _ranked(game) if game.maximum(seat)]
    return f"Totals: {_totals(game, played)}."


def announce_totals(session: Session) -> None:
    """Twelve totals after every round would be a chore to sit through, so a big table hears the leaders."""
    game = session.game
    words = totals_so_far(game)
    if len(game.setup.scorers) > _MOST_TOTALS_UNASKED and not game.setup.unscored:
        leaders = game.leaders()
        who = (
            "Everyone is level"
            if len(leaders) == len(game.setup.seats)
            else f"In the lead: {_names(game, leaders)}"
        )
        words = f"{who}, with {game.totals()[leaders[0]]}."
    session.talk.say(words, view=_board(game, "Scores so far"))


def show_void(session: Session, why: str) -> None:
    notice = Notice("Round cancelled", ("No points for anyone",))
    for seat in range(len(session.setup.seats)):
        session.hand(seat, notice)
    session.talk.say(why, "That round is cancelled, with no points for anyone.", view=notice)


def announce_result(session: Session) -> None:
    game = session.game
    if game.setup.unscored:
        session.talk.say("That's the end. This game was unscored.", view=Notice("Thanks for playing"))
        return
    lines = _shared_result(session) if len(game.setup.scorers) == 1 else _contest_result(game)
    if labels := game.labels():
        lines.append(f"These scores are marked: {'; '.join(labels)}.")
    session.talk.say(*lines, view=_board(game, "Final scores", " ".join(lines[1:])))


def _contest_result(game: Game) -> list[str]:
    leaders = game.leaders()
    out_of = f", out of {game.maximum(leaders[0])}" if game.setup.points_a_round > 1 else ""
    verb = "wins" if len(leaders) == 1 else "share the win"
    return [f"Final scores{out_of}: {_totals(game, _ranked(game))}.", f"{_names(game, leaders)} {verb}!"]


def _shared_result(session: Session) -> list[str]:
    game = session.game
    total, target = game.totals()[TEAM], game.coop_target()
    who = "" if session.is_nameless_and_alone() else f"{game.setup.scorer_name(TEAM)}, "
    lines = [f"Final score: {who}{total} out of {game.maximum(TEAM)}."]
    if target is not None:
        met = total >= target
        lines.append(
            f"The friendly goal was {target}. " + ("You win together!" if met else "Well played, everyone.")
        )
    if game.setup.solo:
        best = personal_best(game, [saved for saved in past_games() if saved.path != session.journal.path])
        if best is None or total >= best:
            lines.append(
                {None: "That is your score to beat.", total: "That equals your best."}.get(
                    best, "A new personal best!"
                )
            )
        else:
            lines.append(f"Your best is {counted(best, 'point')}.")
    return lines


def _ranked(game: Game) -> list[tuple[int, int]]:
    return sorted(game.totals().items(), key=lambda pair: -pair[1])


def _totals(game: Game, ranked: list[tuple[int, int]]) -> str:
    return "; ".join(f"{game.setup.scorer_name(seat)}, {_signed(total)}" for seat, total in ranked)


def _signed(number: int) -> str:
    return f"minus {-number}" if number < 0 else str(number)


def _names(game: Game, seats: list[int]) -> str:
    return listed([game.setup.scorer_name(seat) for seat in seats])


def _board(game: Game, title: str, note: str = "") -> Scores:
    leaders = game.leaders() if len(game.setup.scorers) > 1 else []
    rows = tuple(
        Standing(game.setup.scorer_name(seat), total, seat in leaders) for seat, total in _ranked(game)
    )
    return Scores(title, () if game.setup.unscored else rows, note or "; ".join(game.labels()), game.ended)
