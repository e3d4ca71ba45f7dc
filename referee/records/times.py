"""Times in a video, as people and spreadsheets write them."""

import re

from referee.errors import RefereeError

MINUTE_S = 60
HOUR_S = 3600
MOST_HOURS = 4
_LONGEST = 40

_NUMBER = r"(?:\d{1,9}(?:\.\d*)?|\.\d+)"
_SECONDS = r"(?:s|secs?|seconde?[ns]?|\"|''|″|′′|”)"
_MINUTES = r"(?:m|mn|mins?|minute[ns]?|minuut|'|′|’)"
_CLOCK = re.compile(r"(?:(?P<h>\d\d?):)?(?P<m>\d{0,3}):(?P<s>\d\d?(?:\.\d*)?)(?P<am>a\.?m\.?)?")
_UNITS = re.compile(
    rf"(?:(?P<h>\d\d?)h)?(?:(?P<m>{_NUMBER}){_MINUTES})?"
    rf"(?:(?P<s>{_NUMBER}(?:e[-+]?\d\d?)?){_SECONDS}?)?"
)
_MILLISECONDS = re.compile(rf"({_NUMBER})ms")
_THOUSANDS = re.compile(r"(?<=\d)(,(?=\d{3}\.)|\.(?=\d{3},))")
_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+.*|\d+[-/]\d+|\d+[-/ ][^\W\d]{3,}.*|[^\W\d]{3,}\.?-\d+")
_WHOLE_MINUTES = re.compile(r"\d\d?:\d\d:00\D*|\d\d?:\d\d\s*a\.?m\.?", re.IGNORECASE)


def parse_time(text: str) -> float:
    """
    >>> [parse_time(text) for text in ("4,5", "1:05.5", "0:01:05", "4 s", "1m05")]
    [4.5, 65.5, 65.0, 4.0, 65.0]
    """
    seconds = _seconds(text) if len(text) <= _LONGEST else None
    quoted = repr(text[:_LONGEST])
    if seconds is None and _DATE.fullmatch(text[:_LONGEST]):
        raise RefereeError(
            f"{quoted} is not a time. If a spreadsheet made a date of it, format the column as "
            "text and type it again, such as 71.5 or 1:11.5."
        )
    if seconds is None:
        raise RefereeError(
            f"{quoted} is not a time. Count from the video's first frame, such as 71.5 or 1:11.5."
        )
    if seconds > MOST_HOURS * HOUR_S:
        raise RefereeError(
            f"{quoted} is past the limit of {MOST_HOURS} hours. Count from the video's first "
            "frame, in seconds."
        )
    return round(seconds, 6)


def _seconds(text: str) -> float | None:
    # A leading apostrophe, or ="…", is how one tells a spreadsheet to leave a cell alone.
    plain = re.sub(r'^="(.*)"$|^[\'+]', r"\1", text.lower())
    if re.search(r"\d\s+(?!\d{3}\b)\d", plain):
        return None
    plain = _THOUSANDS.sub("", "".join(plain.split())).replace(",", ".")
    if match := _MILLISECONDS.fullmatch(plain):
        return float(match[1]) / 1000
    if match := _CLOCK.fullmatch(re.sub(rf"(?<=\d){_SECONDS}$", "", plain)):
        return _clock_seconds(match)
    if plain and (match := _UNITS.fullmatch(plain)):
        hours, minutes, seconds = (float(part or 0) for part in match.groups())
        return hours * HOUR_S + minutes * MINUTE_S + seconds
    return None


def _clock_seconds(match: re.Match[str]) -> float | None:
    hours, minutes, seconds = (float(match[part] or 0) for part in "hms")
    if match["am"]:
        if not match["h"]:
            hours, minutes, seconds = minutes, seconds, 0
        hours %= 12
    if seconds >= MINUTE_S or (match["h"] and minutes >= MINUTE_S):
        return None
    return hours * HOUR_S + minutes * MINUTE_S + seconds


def may_be_stretched(text: str) -> bool:
    """Whether this is what a spreadsheet makes of m:ss, which it takes for hours and minutes."""
    return bool(_WHOLE_MINUTES.fullmatch(text))
