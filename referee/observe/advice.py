"""What people can do about the picture."""

import enum


class Advice(enum.StrEnum):
    """Something about the picture that people can mend."""

    DARK = "dark"
    FLICKER = "flicker"
    OUT_OF_FOCUS = "out_of_focus"
    NO_HANDS = "no_hands"
    """Something moves, but no hands are found."""
    SMALL_HANDS = "small_hands"
    LOW_ANGLE = "low_angle"
    HAND_OUT_OF_VIEW = "hand_out_of_view"
    LOW_FRAME_RATE = "low_frame_rate"
