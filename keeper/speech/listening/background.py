"""Telling players from the background: a far murmur, or a voice that never stops, such as a television's."""

import math
import statistics
from collections import deque

_NOTHING = -120.0
_SECONDS, _FEWEST_SECONDS = 20, 6
_LONGEST_INTRODUCTION = 16  # seconds for which the first player may talk, and not be a television
_STEADY_SHARE, _STILL_STEADY_SHARE = 0.75, 0.4
_FARTHER_DB = 7  # than the players; talk that is nearer than this may be theirs
_HEADROOM_DB = 7
_USUAL_PLAYER_DB = -20  # until one has spoken
_FAR_OFF_DB, _CLEAR_OF_A_MURMUR_DB = 18, 26
_UNUSUAL_PEAK_DB = 4


class Background:
    def __init__(self) -> None:
        self.ceiling = _NOTHING  # the loudest that it gets, in decibels
        self.may_rise = True  # not while a player has the floor, who would pass for a television
        self._second: list[float] = []
        self._peaks: deque[float] = deque(maxlen=_SECONDS)  # of the speech in each second
        self._players: deque[float] = deque(maxlen=8)

    @property
    def is_there(self) -> bool:
        return self.ceiling > _NOTHING

    def note_a_player(self, level: float) -> None:
        self._players.append(level)

    def is_murmur(self, level: float, room: float = math.inf) -> bool:
        """A soft player stands clear of the room, and one in a noisy room is about as loud as the others."""
        players = statistics.median(self._players or [_USUAL_PLAYER_DB])
        return level < min(players - _FAR_OFF_DB, room + _CLEAR_OF_A_MURMUR_DB)

    def may_be_murmur(self, level: float, room: float) -> bool:
        return self.is_murmur(level - _UNUSUAL_PEAK_DB, room - _UNUSUAL_PEAK_DB)

    def take(self, level: float, is_speech: bool, seconds: float) -> None:
        self._second.append(level if is_speech else _NOTHING)
        if len(self._second) * seconds >= 1:
            self._peaks.append(max(self._second))
            self._second = []
            self.ceiling = self._learnt() if self.may_rise else min(self.ceiling, self._learnt())

    def _learnt(self) -> float:
        voiced = sorted(peak for peak in self._peaks if peak > _NOTHING)
        share = _STILL_STEADY_SHARE if self.is_there else _STEADY_SHARE
        if len(voiced) < max(_FEWEST_SECONDS, share * len(self._peaks)):
            return _NOTHING
        usual = voiced[len(voiced) // 3]  # the louder seconds are the players'
        if not self._players:
            # It may be the table's own chatter, which stops for the answer.
            goes_on = min(self._peaks[-1], self._peaks[-2]) > _NOTHING
            return (
                usual + _HEADROOM_DB
                if goes_on and (self.is_there or len(voiced) > _LONGEST_INTRODUCTION)
                else _NOTHING
            )
        players = sorted(self._players)[len(self._players) * 2 // 3]
        return min(usual + _HEADROOM_DB, players - 3) if players > usual + _FARTHER_DB else _NOTHING
