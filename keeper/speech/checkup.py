"""What a recording of one seat says about the room, and what to do about it."""

from dataclasses import dataclass

_QUIET_VOICE_DB = -45
_CLEAR_MARGIN_DB = 15
_NOISY_ROOM_DB = -42


@dataclass(frozen=True)
class SeatReport:
    voice: float  # decibels below full scale
    noise: float
    clipped: bool
    understood: bool

    @property
    def margin(self) -> float:
        return self.voice - self.noise

    @property
    def advice(self) -> list[str]:
        """Empty when all is well."""
        if self.clipped:
            return ["The microphone is overloaded. Turn its level down, or move the laptop further away."]
        advice = []
        if self.margin < _CLEAR_MARGIN_DB:
            advice.append("Move the laptop closer to this seat.")
            if self.noise > _NOISY_ROOM_DB:
                advice.append("The room is noisy: turn off music, fans and the television.")
        elif self.voice < _QUIET_VOICE_DB:
            advice.append("The voice is faint. Move the laptop closer, or turn the microphone's level up.")
        if not (advice or self.understood):
            advice.append(
                "The level is good, but I misheard. Move the laptop closer, and speak a little slower."
            )
        return advice
