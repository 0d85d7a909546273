"""Once the card is no secret: answers that missed, but would have scored if heard otherwise."""

from keeper.games.facts import Answers, Locked
from keeper.games.game import Round
from keeper.host.recall.sheet import SceneSheets
from keeper.host.rounds.session import Session
from keeper.language.wordings import changes


def take_a_second_look(session: Session, sheets: SceneSheets, round_: Round) -> None:
    """Only the table can say what was said, so no point is given without its yes."""

    def points(answers: Answers) -> int:
        return sum(mark.points for mark in sheets.marks(round_, answers))

    for seat, nearly in list(round_.nearly.items()) if round_.card and not round_.points else ():
        for at, wordings in enumerate(nearly):
            sheet = round_.sheets[seat]
            mended = ((*sheet[:at], wording, *sheet[at + 1 :]) for wording in wordings)
            better = next((each for each in mended if points(each) > points(sheet)), None)
            if better and session.talk.confirm(_question(session, seat, sheet[at], better[at])):
                session.record(Locked(seat, better, misheard=True), round_)


def _question(session: Session, seat: int, heard: str, other: str) -> str:
    match changes(heard, other):
        case [change] if change.words and change.end > change.start:
            heard, other = " ".join(heard.split()[change.start : change.end]), change.words
    who = "you" if session.setup.solo or session.setup.coop else session.name(seat)
    return f"I heard {heard.strip(',.?!')}. Did {who} say {other.strip(',.?!')}?"
