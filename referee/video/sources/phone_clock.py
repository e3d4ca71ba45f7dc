"""A phone's own times, laid on ours so that they keep their intervals."""

import math

_AHEAD_S, _BEHIND_S = 2.0, 10.0
"""How far an upload's arrival may lie from its sending, before the phone's clock is doubted."""
_SEAM_S = 0.5
"""Left empty where two clocks meet, so that what happened there counts as hidden."""


class PhoneClock:
    """It is set once, and kept through reloads. The network's delays never move it."""

    def __init__(self) -> None:
        self._offset_s: float | None = None
        self._sent_s = self._latest_s = self._floor_s = -math.inf
        self._is_new_page = False

    def change_page(self, *, is_same_phone: bool) -> None:
        self._is_new_page = True
        if not is_same_phone:
            self._offset_s = None

    def check(self, sent_s: float, arrived_s: float) -> None:
        """Call it for each upload. A late one is no fault of the clock, unless the page is new."""
        lag_s = math.nan if self._offset_s is None else arrived_s - sent_s - self._offset_s
        went_back = self._is_new_page and (sent_s < self._sent_s or lag_s > _BEHIND_S)
        if went_back or not lag_s > -_AHEAD_S:
            self._offset_s, self._floor_s = arrived_s - sent_s, self._latest_s + _SEAM_S
        self._sent_s, self._is_new_page = sent_s, False

    def ours(self, phone_s: float) -> float:
        return phone_s + (self._offset_s or 0.0)

    def stamp(self, phone_s: float) -> float | None:
        """For a picture. None if it is no later than the last, as when an upload is repeated."""
        time_s = self.ours(phone_s)
        if time_s <= max(self._latest_s, self._floor_s):
            return None
        self._latest_s = time_s
        return time_s
