"""Finds the rows and columns of a rounds file, however it was saved."""

import csv
import enum
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.errors import RefereeError
from referee.game.cards import CardError, parse_cards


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


_Lines = list[tuple[int, list[str]]]

_DELIMITERS = "\t;,|"
_TITLE_ROWS = 100
_LONGEST_LINE = 10_000
_COLUMNS = {word: column for column in Column for word in column.value.split()}
_HEADING_FILLERS = {"at", "in", "of", "de", "du", "en", "hand", "revealed", "m", "mm", "ss", "ms"}
_SEPARATOR_LINE = re.compile(r'\A(\s*)"?sep=(.)"?.*', re.IGNORECASE)
_COMMENT = re.compile(r"(?!#+$|#N/A|#[A-Z/0]+[!?])(#|//)")
_TIME_FIRST = re.compile(r"(.*?\d.*?)[\s,;|:=–—-]+[\"“']?((?:l|r|g|d)[^\d]*)", re.IGNORECASE)
_CARDS_FIRST = re.compile(r"([^\d]+?)[\s,;|:=@]+(\"?\d.*)")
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
    for line, content in enumerate(text.split("\n"), 1):
        if len(content.rstrip(_DELIMITERS)) > _LONGEST_LINE:
            raise LineError(line, "this line is far too long. Write one round on each line.")
    return re.sub("[“”„]", '"', text)


def _unwrapped(text: str) -> str:
    """Undo a spreadsheet's putting each whole row in its first cell."""
    return re.sub(r'(?m)^"(.*)"[,;\t]*$', lambda row: row[1].replace('""', '"'), text)


def _cells(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        raise _open_quote(line) from None


def _open_quote(line: int) -> LineError:
    return LineError(line, 'a quotation mark (") is never closed. Close it, or remove it.')


def _split(text: str, delimiter: str) -> _Lines:
    lines = [(line, cells) for line, cells in _cells(text, delimiter) if any(cells)]
    swallowed_row = re.compile(rf"\n.*\d.*{re.escape(delimiter)}|\n.*{re.escape(delimiter)}.*\d")
    for line, cells in lines:
        if any(swallowed_row.search(cell) and _has_card(cell) for cell in cells if "\n" in cell):
            raise _open_quote(line)
    return lines


def _header(text: str, delimiter: str) -> tuple[int, list[str]] | None:
    if delimiter == '"':
        return None
    for line, cells in _cells(text, delimiter):
        if line > _TITLE_ROWS:
            break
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


def _has_card(text: str) -> bool:
    return bool(re.search(r"(?i)\b(l|r|left|right)[\W_]*(thu|ind|mid|ring|lit|pin|ban|ope)", text))


def _under_header(
    lines: _Lines, header_line: int, headings: list[str], delimiter: str
) -> Iterator[Row]:
    columns = _columns(headings)
    for column in (Column.START, Column.END):
        if columns.count(column) > 1:
            raise LineError(header_line, f"two columns give the {column.name.lower()}. Keep one.")
    for line, cells in lines:
        numbered = columns[0] is not Column.START and re.fullmatch(r"#\d+", cells[0])
        if _COMMENT.match(cells[0]) and not numbered:
            continue
        if line == header_line or cells == headings:
            continue
        if line < header_line and not (_has_card(" ".join(cells)) and any(cells[1:])):
            continue
        row = _row(line, _rejoined(line, cells, columns) if delimiter == "," else cells, headings)
        if row.cards or re.search(r"^\W*\d", row.start) or _has_card(" ".join(cells)):
            yield row


def _rejoined(line: int, cells: list[str], columns: Sequence[Column]) -> list[str]:
    """Mend a row whose cards, or whose time, have commas but no quotation marks."""
    cells = list(cells)
    for at, column in enumerate(columns):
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


def _row(line: int, cells: Sequence[str], headings: Sequence[str]) -> Row:
    found: dict[Column, list[str]] = {column: [] for column in Column}
    columns = _columns(headings)
    before = Column.OTHER
    for at, cell in enumerate(cells):
        column = columns[at] if at < len(columns) else Column.BLANK
        if column is Column.BLANK and (
            _has_card(cell) or (before is Column.CARDS and _short(cell))
        ):
            column = Column.CARDS
        if column in (Column.START, Column.END) and cell and "ms" in _words(headings[at]):
            cell = cell.removesuffix("ms") + "ms"
        found[column].append(cell)
        before = column
    wanted = (Column.START, Column.CARDS, Column.END, Column.ROUND, Column.TARGET)
    return Row(line, *(_uncommented(" ".join(found[column])) for column in wanted))


def _short(cell: str) -> bool:
    """Whether an unnamed cell after the cards is empty or an attempt at a card, and no note."""
    return not cell or bool(re.match(r"(?i)(l|r|left|right)([\W_]|$)", cell))


def _uncommented(text: str) -> str:
    return re.sub(r"(?s)\s(#|//).*", "", text).strip()


def _without_header(text: str) -> Iterator[Row]:
    for line, content in enumerate(text.split("\n"), 1):
        content = _uncommented(content).strip(_DELIMITERS + ' "')
        if _COMMENT.match(content) or not _has_card(content):
            continue
        if match := _TIME_FIRST.fullmatch(content):
            start, cards = match.groups()
        elif match := _CARDS_FIRST.fullmatch(content):
            cards, start = match.groups()
        else:
            raise LineError(line, f"can't tell the start from the cards. {_ADD_HEADER}")
        if re.search(r"\d\"?[;|\t]|,.*,", start) or ("," in start and f"{start}," in content):
            raise LineError(line, f"can't tell which number is the start. {_ADD_HEADER}")
        yield Row(line, start.strip('" '), cards)
