"""The one door through which anything reaches a browser."""

import re
import time
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from keeper.host import views
from keeper.host.controls import Controls
from keeper.host.phones import BlankSheet, PrivateView
from keeper.screens.stage import Stage
from keeper.screens.web.seat import PhoneSeat

Json = dict[str, Any]

FORMAT = 1
_SECONDS_ON_SHOW = 6
_SAY_KEEPER = re.compile(r"\b[Ss]ay keeper,?")


def for_screen(stage: Stage, may_tap: bool = False, invitation: views.Invitation | None = None) -> Json:
    join = invitation and {
        "address": invitation.address,
        "code": invitation.code,
        "qr": qr_rows(invitation.link),
    }
    return {
        **_public(stage, None),
        "join": join,
        "may_tap": may_tap,
        "has_report": may_tap and bool(stage.report),
    }


def for_seat(stage: Stage, seat: PhoneSeat, can_hear: bool) -> Json:
    writing = isinstance(seat.view, BlankSheet)
    draft = {"boxes": seat.boxes, "done": seat.done, "hearing": seat.hearing, "note": seat.note}
    controls = stage.controls if seat.id else Controls(seated=frozenset())
    return {
        **_public(replace(stage, view=_without_answers(stage.view), heard="", controls=controls), seat.id),
        "name": seat.name,
        "private": _view(seat.view) if seat.view else None,
        "handed": seat.handed,
        "draft": draft if writing else None,
        "can_hear": can_hear,
        "seated": controls.holder(seat.id) == "seat",
        "asking_for_seat": not seat.id,
        "told": seat.told * _is_recent(seat.told_at),
    }


def guide(stage: Stage, seat: PhoneSeat | None) -> Json:
    """What is looked up now and then, and so is left out of every state."""
    overview = stage.controls.overview
    last = overview.last_round if overview else None
    last = _without_answers(last, but=seat.marked_as) if last and seat else last
    return {"format": FORMAT, "rules": overview.rules if overview else (), "last_round": last and _view(last)}


def _public(stage: Stage, guest: str | None) -> Json:
    if isinstance(stage.view, views.Dictation) and stage.view.private:
        aside = views.Notice(stage.view.who, ("is answering in private",))
        controls = replace(stage.controls, prompt="")
        stage = replace(stage, view=aside, captions=(), lines=(), heard="", controls=controls)
    left, game = stage.seconds_left(), stage.controls.overview
    return {
        "format": FORMAT,
        "view": _view(stage.view),
        "secret": views.is_secret(stage.view),
        "captions": [_as_asked(line, stage.controls) for line in stage.captions],
        "lines": [_as_asked(line, stage.controls) for line in stage.lines],
        "said": stage.said,
        "spotlight": stage.spotlight,
        "heard": stage.heard * _is_recent(stage.heard_at),
        "listening": stage.listening,
        "countdown": None if left is None else {"left": round(left, 3), "length": stage.countdown},
        "controls": _controls(stage.controls, guest),
        "game": game
        and {
            "title": game.title,
            "round": game.round,
            "is_last_round": game.is_last_round,
            "standings": [*map(asdict, game.standings)],
        },
    }


def _controls(controls: Controls, guest: str | None) -> Json:
    buttons = (each for each in controls.buttons_for(guest) if each.place != "cards")  # its view has those
    return {
        "question": controls.question,
        "prompt": _as_asked(controls.prompt, controls),
        "buttons": [{"label": each.label, "place": each.place, "chosen": each.is_chosen} for each in buttons],
        "takes_words": controls.takes_words and controls.may_answer(guest),
        "aside": controls.is_an_aside,
        "paused": controls.paused,
        "waiting_for": controls.waiting_for,
    }


def _as_asked(line: str, controls: Controls) -> str:
    """With no microphone, nobody can say anything."""
    return (
        line
        if controls.has_voice
        else _SAY_KEEPER.sub(lambda say: "Tap or type" if say[0][0] == "S" else "tap or type", line)
    )


def _is_recent(moment: float) -> bool:
    return time.monotonic() - moment < _SECONDS_ON_SHOW


def _without_answers(view: views.View, but: str = "") -> views.View:
    """A phone is handed its own marked sheet. Of the others it learns only the points."""
    if isinstance(view, views.SceneReveal | views.ShelvesReveal):
        sheets = (sheet if sheet.who == but else replace(sheet, answers=()) for sheet in view.sheets)
        return replace(view, sheets=tuple(sheets))
    return view


def _view(view: views.View | PrivateView) -> Json:
    fields = {"kind": type(view).__name__, **asdict(view)}
    if isinstance(view, views.Invitation):
        fields["qr"] = qr_rows(view.link)
    return fields


@lru_cache(maxsize=1)
def qr_rows(link: str) -> list[str]:
    import segno

    matrix = segno.make_qr(link, error="m").matrix_iter(border=3)
    return ["".join("1" if dark else "0" for dark in row) for row in matrix]
