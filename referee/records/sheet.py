"""Finds the rows and columns of a rounds file, however it was saved."""

import csv
import enum
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from referee.errors import RefereeError
from referee.game.cards import CARD_NAME, CardError, parse_cards


class LineError(RefereeError):
    def __init__(self, line: int, cause: object) -> None:
        super().__init__(f"line {line}: {cause}")


class Column(enum.Enum):
    START = "start starts begin beginning from reveal debut depart starttijd begintijd van"
    END = "end ends stop finish until to fin eind einde eindtijd tot"
    CARDS = "cards card cartes carte kaarten kaart"
    ROUND = "round manche tour ronde"
    TARGET = "target"
    TIME = "time timestamp t seconds sec secs s when temps secondes tijd tijdstip seconden"
    """The start, unless another column is."""
    BLANK = ""
    OTHER = "?"


@dataclass(frozen=True, slots=True)
class Row:
    """One round's cells, still as text."""

    line: int
    start: str
    cards: str
    end: str = ""
    number: str = ""
    target: str = ""


_Lines = Iterator[tuple[int, list[str]]]

_DELIMITERS = "\t;,|"
_TITLE_ROWS = 1100
_MOST_COLUMNS = 200
_MOST_NOTES = 5000
_COLUMNS = {word: column for column in Column for word in column.value.split()}
_HEADING_FILLERS = {"at", "in", "of", "de", "du", "en", "hand", "revealed", "m", "mm", "ss", "ms"}
_OTHER_UNITS = {"frame", "frames", "images", "min", "minutes", "minuten"}
_SEPARATOR_LINE = re.compile(r'\A(\s*)"?sep=([^\w"\n])"?.*', re.IGNORECASE)
_COMMENT = re.compile(r"(?!#+$|#N/A|#[A-Z/0]+[!?])(#|//)")
_SIDE = re.compile(r"(?i)\b(l|r|left|right)([\W_]|$)")
_TIME_CELL = re.compile(r"[\d.:,]+\W?[a-z]{0,3}[,;|\t]")
_STARTS_WITH_DIGIT = re.compile(r"\W?\d")
_PUNCTUATION = _DELIMITERS + " \"':=@–—->"
_ADD_HEADER = "Begin the file with a row that names its columns, such as start,end,cards."
_DECIMAL_COMMA = (
    "this row has more cells than the header, so a comma may be a decimal comma. "
    "Write times with a point, such as 4.5."
)


def find_rows(text: str) -> Iterator[Row]:
    """The rows that hold rounds. Titles, notes, comments and blank rows are passed over."""
    text = _plain(text)
    declared = _SEPARATOR_LINE.match(text)
    text = _SEPARATOR_LINE.sub(r"\1", text)
    for form in (text, _unwrapped(text)):
        for delimiter in (declared[2] if declared else "") + _DELIMITERS:
            if found := _header(form, delimiter):
                return _under_header(_split(form, delimiter), *found, delimiter)
    return _without_header(text)


def _plain(text: str) -> str:
    """Without invisible characters, and with one form of each letter, digit and space."""
    text = unicodedata.normalize("NFKC", text)
    text = re.sub("[\u00ad\u200b-\u200f\u202a-\u202e\u2060]", "", text)
    return re.sub("[“”„]", '"', text)


def _unwrapped(text: str) -> str:
    """Undo a spreadsheet's putting each whole row in its first cell."""
    return re.sub(r'(?m)^"(.*)"[,;\t]*$', lambda row: row[1].replace('""', '"'), text)


def _cells(text: str, delimiter: str) -> _Lines:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    line = 1
    for cells in reader:
        if cells and any(cells := [cell.strip() for cell in cells[:_MOST_COLUMNS]]):
            yield line, cells
        line = reader.line_num + 1


def _split(text: str, delimiter: str) -> _Lines:
    for line, cells in _cells(text, delimiter):
        swallowed = (part for cell in cells for part in cell.split("\n")[1:] if delimiter in part)
        if any(re.search(r"\d", part) and CARD_NAME.search(part) for part in swallowed):
            raise LineError(line, 'a quotation mark (") is never closed. Close it, or remove it.')
        yield line, cells


def _header(text: str, delimiter: str) -> tuple[int, list[str]] | None:
    for line, cells in islice(_cells(text, delimiter), _TITLE_ROWS):
        while not cells[-1]:
            cells.pop()
        if {Column.START, Column.CARDS} <= set(_columns(cells)):
            return line, cells
    return None


def _words(text: str) -> list[str]:
    return re.findall("[a-z]+", unicodedata.normalize("NFD", text.lower()).replace("\u0301", ""))


def _column(heading: str) -> Column:
    if not heading:
        return Column.BLANK
    words = _words(re.sub(r"[(\[].*", "", re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", heading)))
    named = {_COLUMNS.get(word, Column.OTHER) for word in words if word not in _HEADING_FILLERS}
    # "Round start time" is a start, and "Round time" a time.
    for vague in (Column.ROUND, Column.TIME):
        named = named - {vague} or named
    return named.pop() if len(named) == 1 else Column.OTHER


def _columns(headings: Sequence[str]) -> list[Column]:
    columns = [_column(heading) for heading in headings]
    time = Column.OTHER if Column.START in columns else Column.START
    return [time if column is Column.TIME else column for column in columns]


def _only_cards(text: str) -> bool:
    try:
        return bool(parse_cards(text))
    except CardError:
        return False


def _under_header(
    lines: _Lines, header_line: int, headings: list[str], delimiter: str
) -> Iterator[Row]:
    columns = _columns(headings)
    in_ms = _time_columns_in_ms(header_line, headings, columns)
    filled = [at for at, column in enumerate(columns) if column in (Column.START, Column.CARDS)]
    notes = 0
    for line, cells in lines:
        numbered = columns[0] is not Column.START and re.fullmatch(r"#\d+", cells[0])
        if cells[: len(headings)] == headings or (_COMMENT.match(cells[0]) and not numbered):
            continue
        has_card = CARD_NAME.search(" ".join(cells))
        if line < header_line and not (has_card and any(cells[1:])):
            continue
        if not (has_card or any(cells[at] for at in filled if at < len(cells))):
            continue
        if delimiter == ",":
            cells = _rejoined(line, cells, columns)
        row = _row(line, cells, columns, in_ms)
        if has_card or row.cards.strip("-:") or _STARTS_WITH_DIGIT.match(row.start):
            yield row
        elif (notes := notes + 1) > _MOST_NOTES:
            raise LineError(line, "thousands of rows hold no round. Is this the right file?")


def _time_columns_in_ms(
    line: int, headings: Sequence[str], columns: Sequence[Column]
) -> set[Column]:
    """Refuses time columns that come twice, or in a unit that we can't take for certain."""
    units = {}
    for column, heading in zip(columns, headings, strict=True):
        if column in units:
            raise LineError(line, f"two columns give the {column.name.lower()}. Keep one.")
        if column in (Column.START, Column.END):
            units[column] = _words(heading)[-1]
            if units[column] in _OTHER_UNITS:
                raise LineError(line, f"{heading!r} is not in seconds. Write 71.5 or 1:11.5.")
    return {column for column, unit in units.items() if unit == "ms"}


def _rejoined(line: int, cells: list[str], columns: Sequence[Column]) -> list[str]:
    """Mend a row whose cards, or whose time, have commas but no quotation marks."""
    cells = list(cells)
    for at, column in enumerate(columns[: len(cells)]):
        following = columns[at + 1] if at + 1 < len(columns) else Column.BLANK
        if column is Column.CARDS and following not in (Column.CARDS, Column.BLANK):
            while len(cells) > at + 1 and _only_cards(cells[at + 1]):
                if following is Column.OTHER and len(cells) <= len(columns):
                    raise LineError(
                        line, f"{cells[at + 1]!r} is outside the cards column. Move or remove it."
                    )
                cells[at] += " " + cells.pop(at + 1)
        pair = ",".join(cells[at : at + 2])
        if column in (Column.START, Column.END) and re.fullmatch(r"[\d:]+,\d+", pair):
            if following is Column.CARDS or at + 1 == len(columns):
                cells[at] += "." + cells.pop(at + 1)
            elif len(cells) > len(columns) and _has_shifted(cells, columns, at):
                raise LineError(line, _DECIMAL_COMMA)
    return cells


def _has_shifted(cells: Sequence[str], columns: Sequence[Column], time_at: int) -> bool:
    cards_at = columns.index(Column.CARDS)
    return any(cells[len(columns) :]) if cards_at < time_at else not _only_cards(cells[cards_at])


def _row(line: int, cells: Sequence[str], columns: Sequence[Column], in_ms: set[Column]) -> Row:
    found: dict[Column, str] = defaultdict(str)
    for at, cell in enumerate(cells):
        column = columns[at] if at < len(columns) else Column.BLANK
        if column is Column.BLANK and (_SIDE.match(cell) or CARD_NAME.search(cell)):
            column = Column.CARDS
        if column in in_ms and cell[-1:].isdigit():
            cell += " ms"
        found[column] += f" {_uncommented(cell)}"
    wanted = (Column.START, Column.CARDS, Column.END, Column.ROUND, Column.TARGET)
    return Row(line, *(found[column].strip() for column in wanted))


def _uncommented(text: str) -> str:
    return re.sub(r"(?s)\s(#|//).*", "", text)


def _without_header(text: str) -> Iterator[Row]:
    """Rows that have a time and cards, in either order and with anything between them."""
    begun = False
    for line, content in enumerate(text.split("\n"), 1):
        content = content.strip(_DELIMITERS + ' "')
        if not content or _COMMENT.match(content):
            continue
        timed = (_STARTS_WITH_DIGIT if begun else _TIME_CELL).match(content)
        if timed or CARD_NAME.search(content):
            begun = True
            yield _bare_row(line, _uncommented(content))
        elif line < _TITLE_ROWS:
            _refuse_half_header(line, re.split(f"[{_DELIMITERS}]", content)[:_MOST_COLUMNS])


def _refuse_half_header(line: int, headings: Sequence[str]) -> None:
    columns = _columns(headings)
    for named, missing in ((Column.CARDS, Column.START), (Column.END, Column.CARDS)):
        if len(columns) > 1 and named in columns and missing not in columns:
            raise LineError(line, f"no column is called {missing.name.lower()}. {_ADD_HEADER}")


def _bare_row(line: int, content: str) -> Row:
    time_first = _STARTS_WITH_DIGIT.match(content)
    found = [_SIDE.search(content), CARD_NAME.search(content)]
    breaks = found if time_first else [re.search(r"\d", content)]
    at = min((match.start() for match in breaks if match), default=0)
    if not at:
        raise LineError(line, f"can't find both a start and cards. {_ADD_HEADER}")
    start, cards = (content[:at], content[at:]) if time_first else (content[at:], content[:at])
    start = start.rstrip(_PUNCTUATION)
    if re.search(r"[;|\t]|,.*,|,\W", start) or ("," in start and f"{start}," in content):
        raise LineError(line, f"can't tell which number is the start. {_ADD_HEADER}")
    return Row(line, start, cards)
