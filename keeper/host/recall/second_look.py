"""Once the card is no secret: answers that missed, but would have scored if heard or understood otherwise."""

from contextlib import nullcontext

from keeper.games.codes import is_keepers_own
from keeper.games.facts import Answers, Locked, Ruled
from keeper.games.game import Round
from keeper.games.recall import Ruling
from keeper.host.recall.sheet import SceneSheets, scene_of
from keeper.host.rounds.session import Session
from keeper.language.wordings import changes

_MOST_ASKED = 3  # in a round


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


def ask_about_strange_words(session: Session, sheets: SceneSheets, round_: Round) -> None:
    """No table holds every synonym for a user's own words. The answer is kept, so each is asked once."""
    if round_.points or not round_.card or is_keepers_own(scene_of(round_)) or session.setup.access.exact:
        return
    scene, talk, asked = scene_of(round_), session.talk, 0
    for seat, sheet in list(round_.sheets.items()):
        marks = sheets.marks(round_, sheet)
        for at in range(len(sheet)):
            mark = marks[at]
            is_open = mark.near not in (each.line for each in marks) and asked < _MOST_ASKED
            words = session.kit.judge.strange_word_in(scene, mark) if is_open else None
            if not (words and talk.interpreter.may_mean_the_same(*words)):
                continue
            asked += 1
            with nullcontext() if session.setup.solo or session.setup.coop else session.not_for(seat):
                counts = talk.confirm(f"Does {words[0]} count for {words[1]}?", "ruling")
            ruling = Ruling(scene.code, mark.entry, mark.near if counts else None, scene.things)
            session.record(Ruled(ruling), round_)
            with session.saving():
                session.settings.keep_ruling(ruling)
            marks = sheets.marks(round_, sheet)


def _question(session: Session, seat: int, heard: str, other: str) -> str:
    match changes(heard, other):
        case [change] if change.words and change.end > change.start:
            heard, other = " ".join(heard.split()[change.start : change.end]), change.words
    who = "you" if session.setup.solo or session.setup.coop else session.name(seat)
    return f"I heard {heard.strip(',.?!')}. Did {who} say {other.strip(',.?!')}?"
