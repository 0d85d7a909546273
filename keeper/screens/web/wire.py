"""The one door through which anything reaches a browser."""

from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from keeper.host import views
from keeper.host.phones import BlankSheet, PrivateView
from keeper.screens.stage import Stage
from keeper.screens.web.seat import PhoneSeat

Json = dict[str, Any]

FORMAT = 1


def for_screen(stage: Stage) -> Json:
    if isinstance(stage.view, views.Dictation) and stage.view.private:
        aside = views.Notice(stage.view.who, ("is answering in private",))
        stage = replace(stage, view=aside, captions=(), heard="")
    left = stage.seconds_left()
    return {
        "format": FORMAT,
        "view": _view(stage.view),
        "secret": views.is_secret(stage.view),
        "captions": stage.captions,
        "said": stage.said,
        "spotlight": stage.spotlight,
        "heard": stage.heard,
        "listening": stage.listening,
        "countdown": None if left is None else {"left": round(left, 3), "length": stage.countdown},
    }


def for_seat(stage: Stage, seat: PhoneSeat, can_hear: bool) -> Json:
    writing = isinstance(seat.view, BlankSheet)
    draft = {"boxes": seat.boxes, "done": seat.done, "hearing": seat.hearing, "note": seat.note}
    return {
        **for_screen(replace(stage, view=_without_answers(stage.view), heard="")),
        "name": seat.name,
        "private": _view(seat.view) if seat.view else None,
        "handed": seat.handed,
        "draft": draft if writing else None,
        "can_hear": can_hear,
    }


def _without_answers(view: views.View) -> views.View:
    """A phone is handed its own marked sheet. Of the others it learns only the points."""
    if isinstance(view, views.SceneReveal | views.ShelvesReveal):
        return replace(view, sheets=tuple(replace(sheet, answers=()) for sheet in view.sheets))
    return view


def _view(view: views.View | PrivateView) -> Json:
    fields = {"kind": type(view).__name__, **asdict(view)}
    if isinstance(view, views.Invitation):
        fields["qr"] = _qr_rows(view.link)
    return fields


@lru_cache(maxsize=1)
def _qr_rows(link: str) -> list[str]:
    import segno

    matrix = segno.make_qr(link, error="m").matrix_iter(border=3)
    return ["".join("1" if dark else "0" for dark in row) for row in matrix]
