"""Rounds files: when each round's cards were revealed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise
from pathlib import Path

from referee.errors import RefereeError
from referee.game.cards import parse_cards
from referee.game.lock import Round
from referee.game.pose import Pair, Pose
from referee.records.sheet import LineError, Row, find_rows
from referee.records.storage import csv_text, decode_text, read_bytes, write_text
from referee.records.times import HOUR_S, MINUTE_S, MOST_HOURS, may_be_stretched, parse_time

MOST_ROUNDS = 1000

_DAY_S = 24 * HOUR_S
_SHORTEST_FRAME_S = 0.004
_OTHER_FORMATS = {
    b"PK\x03\x04": "a workbook (.xlsx, .ods or .numbers)",
    b"\xd0\xcf\x11\xe0": "a workbook (.xls)",
    b"{\\rtf": "rich text",
    b"%PDF": "a PDF",
}
_EXAMPLE = "It needs a header start,cards and then a row such as 4.0,L-index for each round."

_Entry = tuple[Row, Round]


class RoundsError(RefereeError):
    """A rounds file that can't be read for certain."""


def rounds_beside(video: Path) -> Path:
    """Where the rounds of `NAME.mp4` are kept: `NAME.rounds.csv`. It may not exist."""
    return video.parent / f"{video.stem}.rounds.csv"


def read_rounds(path: Path) -> tuple[Round, ...]:
    """At least one round, in order of time. `end_s` is None where the file gives no end."""
    data = read_bytes(path)
    try:
        return parse_rounds(data)
    except RefereeError as error:
        raise RoundsError(f"{path}{',' if isinstance(error, LineError) else ':'} {error}") from None


def parse_rounds(data: bytes) -> tuple[Round, ...]:
    rows = list(islice(find_rows(_text(data)), MOST_ROUNDS + 1))
    if not rows:
        raise RoundsError(f"this file has no rounds. {_EXAMPLE}")
    if len(rows) > MOST_ROUNDS:
        raise LineError(
            rows[-1].line, f"this is past the limit of {MOST_ROUNDS:,} rounds. Split the file."
        )
    entries = [(row, _round(row)) for row in rows]
    _refuse_mangled_times(entries)
    entries = _in_order(entries)
    _refuse_overlaps(entries)
    numbers = _numbers(entries) or range(1, len(entries) + 1)
    return tuple(replace(r, number=n) for (_, r), n in zip(entries, numbers, strict=True))


def write_rounds(path: Path, rounds: Sequence[Round]) -> None:
    """Write the rounds that have cards or an entered target, in as few columns as they need."""
    rounds = sorted((r for r in rounds if r.has_target), key=lambda r: r.start_s)
    columns: dict[str, list[object]] = {
        "start": [round(r.start_s, 6) for r in rounds],
        "cards": [" ".join(map(str, r.cards)) for r in rounds],
    }
    if any(r.end_s is not None for r in rounds):
        columns["end"] = [r.end_s and round(r.end_s, 6) for r in rounds]
    if any(r.entered for r in rounds):
        columns["target"] = [r.entered and " ".join(map(str, r.entered)) for r in rounds]
    if any(r.number != place for place, r in enumerate(rounds, 1)):
        columns["round"] = [r.number for r in rounds]
    write_text(path, csv_text([columns, *zip(*columns.values(), strict=True)]))


def _text(data: bytes) -> str:
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise RoundsError(f"this is {kind}, not a rounds file. Save or export it as CSV.")
    text = decode_text(data).rstrip("\0")
    if "\0" in text:
        raise RoundsError(f"this is not a text file. Give a rounds file, saved as CSV. {_EXAMPLE}")
    return text


def _round(row: Row) -> Round:
    try:
        if not row.start:
            raise RoundsError("the start is missing. Give each round one row, with its start.")
        start_s = parse_time(row.start)
        end_s = parse_time(row.end) if row.end.strip("-–—") else None
        cards = parse_cards(row.cards)
        poses = [] if cards else re.findall(r"\b[01]{5}\b", row.target)
        if not cards and len(poses) != 2:
            raise RoundsError("the cards are missing. Name them, such as L-index R-bang.")
    except RefereeError as error:
        raise LineError(row.line, error) from None
    return Round(0, start_s, cards, end_s, Pair(*map(Pose.parse, poses)) if poses else None)


def _rising(values: Sequence[float]) -> bool:
    return all(earlier < later for earlier, later in pairwise(values))


def _refuse_mangled_times(entries: Sequence[_Entry]) -> None:
    """A spreadsheet takes 1:05 for an hour and five minutes, and keeps it as part of a day."""
    row, last = max(entries, key=lambda entry: entry[1].start_s)
    shortest_s = MOST_HOURS * HOUR_S / _DAY_S if len(entries) > 1 else _SHORTEST_FRAME_S
    if 0 < last.start_s < shortest_s:
        raise LineError(
            row.line,
            f"{row.start!r} looks like a spreadsheet's fraction of a day. Format the column as "
            "text, and write seconds.",
        )
    doubtful = [(row, r) for row, r in entries if r.start_s and may_be_stretched(row.start)]
    shrunk = [r.start_s / (MINUTE_S if may_be_stretched(row.start) else 1) for row, r in entries]
    counts_seconds = any(re.match(r"\d+:\d+:(?!00)\d+\D*$", row.start) for row, _ in entries)
    if doubtful and _rising(shrunk) and not counts_seconds:
        row, round_ = doubtful[0]
        raise LineError(
            row.line,
            f"{row.start!r} may be minutes and seconds that a spreadsheet took for hours and "
            f"minutes. Write seconds: {round_.start_s / MINUTE_S:g} or {round_.start_s:g}.",
        )


def _numbers(entries: Sequence[_Entry]) -> list[int]:
    """The file's own round numbers, if it has them and they rise."""
    found = [re.fullmatch(r"\D*([1-9]\d{0,3})(?:[.,]0*)?", row.number) for row, _ in entries]
    numbers = [int(match[1]) for match in found if match]
    return numbers if all(found) and _rising(numbers) else []


def _in_order(entries: Sequence[_Entry]) -> list[_Entry]:
    """Sort shuffled rows, but only where something shows that no start was mistyped."""
    ordered = sorted(entries, key=lambda entry: entry[1].start_s)
    if ordered == entries[::-1] or _numbers(ordered) or _rising([r.worth for _, r in ordered]):
        return ordered
    for (above, earlier), (row, later) in pairwise(entries):
        if later.start_s < earlier.start_s:
            raise LineError(
                row.line,
                f"the start {row.start!r} is before {above.start!r} on line {above.line}. "
                "Mend the time, or put the rows in order.",
            )
    return ordered


def _refuse_overlaps(entries: Sequence[_Entry]) -> None:
    for row, round_ in entries:
        if round_.end_s is not None and round_.end_s <= round_.start_s:
            raise LineError(
                row.line, f"the end {row.end!r} is not after the start {row.start!r}. Mend one."
            )
    for (row, round_), (next_row, following) in pairwise(entries):
        if round_.start_s == following.start_s:
            raise LineError(
                next_row.line,
                f"line {row.line} has the same start. Put all of a round's cards in one row.",
            )
        if round_.end_s is not None and round_.end_s > following.start_s:
            raise LineError(
                row.line,
                f"the end {row.end!r} is after the start of the round on line {next_row.line}. "
                "Mend one.",
            )
