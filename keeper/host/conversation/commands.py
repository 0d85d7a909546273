"""The commands that work from launch to goodbye: pause, quit, and the voice's rate and volume."""

from collections.abc import Callable
from dataclasses import replace

from keeper.games.setup import ACCESS_LIMITS, Access
from keeper.host.conversation.routines import Handler
from keeper.host.conversation.talk import Talk
from keeper.language.intents.intent import Intent

_VOICE_STEPS = {"slower": (-0.1, 0), "faster": (0.1, 0), "quieter": (0, -0.25), "louder": (0, 0.25)}


class Quit(Exception):
    """The table asked keeper to stop."""


def pause(talk: Talk, offer: str = "") -> None:
    cure = f"Say keeper, go on{offer}."
    with (
        talk.moment(
            "We are paused.",
            cure,
            call=lambda _: talk.say(cure),
            undo=lambda _: talk.say(cure),
            skip=lambda _: talk.say(cure),
        ),
        talk.buttons.paused(),
    ):
        talk.until("continue", "ready", "cancel", prompt=f"Paused. {cure}")
    talk.say("Going on.")


def quit_now(_: Intent) -> None:
    raise Quit


def quit_if_sure(talk: Talk, question: str) -> None:
    if talk.confirm(question, "stopping", otherwise="Going on."):
        raise Quit


def stepped(access: Access, command: str) -> Access:
    rate, volume = _VOICE_STEPS[command]
    return replace(
        access, rate=_within("rate", access.rate + rate), volume=_within("volume", access.volume + volume)
    )


def voice_commands(
    talk: Talk, current: Callable[[], Access], agree: Callable[[Access], None]
) -> dict[str, Handler]:
    def adjust(name: str) -> None:
        before = current()
        after = stepped(before, name)
        agree(after)
        talk.table.adjust_voice(after.rate, after.volume)
        talk.say("That is as far as I go." if after == before else f"{name.capitalize()}, like this.")

    def set_chat(is_on: bool) -> None:
        talk.warmth.is_on = is_on
        agree(replace(current(), chat=is_on))
        talk.say("Gladly." if is_on else "Just the game, then.")

    return {
        **dict.fromkeys(_VOICE_STEPS, lambda command: adjust(command.name)),
        "more-chat": lambda _: set_chat(True),
        "no-chat": lambda _: set_chat(False),
    }


def _within(name: str, value: float) -> float:
    least, most = ACCESS_LIMITS[name]
    return round(min(max(value, least), most), 2)
