import contextlib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.errors import RefereeError
from referee.game.cards import CARDS, parse_cards
from referee.game.lock import Round
from referee.game.pose import BANG, FIST, Pair
from referee.records.rounds import parse_rounds, read_rounds, rounds_beside, write_rounds
from referee.records.times import parse_time

CLEAN = "start,cards\n4.0,L-index\n71.5,L-bang R-ring\n"
ROUNDS = (Round(1, 4.0, parse_cards("L-index")), Round(2, 71.5, parse_cards("L-bang R-ring")))

SAME = {
    "semicolons and decimal commas": "start;cards\n4,0;L-index\n71,5;L-bang, R-ring",
    "tabs": "start\tcards\n4\tL-index\n1:11,5\tL-bang,R-ring",
    "a sep line": "sep=;\nstart;cards\n4;L-index\n71,5;L-bang R-ring",
    "a sep line with a rare separator": "sep=~\nstart~cards\n4~L-index\n71,5~L-bang R-ring",
    "a sep line that is out of date": "sep=;\n" + CLEAN,
    "quoted decimal commas": 'start,cards\n"4,0",L-index\n"71,5","L-bang, R-ring"',
    "unquoted decimal commas": "start,cards\n4,0,L-index\n71,5,L-bang,R-ring",
    "unquoted decimal commas last": "cards,start\nL-index,4\nL-bang,R-ring,71,5",
    "titles and blank rows": "Game night; 25/12,\n,\n\n" + CLEAN.replace("\n", "\n,\n \n"),
    "a title that names the columns": "Start times and cards\n" + CLEAN,
    "a title that names a card": "The night of L-bang\n" + CLEAN,
    "letter case and spaces": " START , Cards \n 4 , LEFT INDEX \n 71.5 , l_bang r_ring ",
    "units in headings": "Start time (s),Hand cards\n4,L-index\n71.5,L-bang R-ring",
    "code-like headings": "startTime,end_s,cards\n4,,L-index\n71.5,-,L-bang R-ring",
    "milliseconds": "start (ms),cards\n4000,L-index\n71500,L-bang R-ring",
    "French": "Manche;Début;Cartes\n1;4;index gauche\n2;1 min 11,5 s;G-bang et annulaire droit",
    "Dutch": "Tijd;Kaarten\n4;linkerwijsvinger\n71,5;L-bang en rechts ringvinger",
    "other headings": "Zeit;Karten\n4;L-index\n71,5;L-bang R-ring",
    "extra columns": "time,cards,card count,start\n9:00,L-index,1,4\n9:01,L-bang R-ring,2,71.5",
    "an unnamed index column": ",start,cards\n0,4,L-index\n1,71.5,L-bang R-ring",
    "a # column": "#,start,cards\n#1,4,L-index\n#2,71.5,L-bang R-ring",
    "numbered card columns": "start,card 1,card 2\n4,L-index,\n71.5,L-bang,R-ring",
    "cards under no heading": "start;cards;;\n4;L-index;;so easy\n71.5;L-bang;R-ring;",
    "unquoted cards before a column": "cards,start,note\nL-index,4,\nL-bang, R-ring,71.5,hard",
    "a note of two lines": 'start,cards,note\n4,L-index,"one,\n2"\n71.5,L-bang R-ring,',
    "a card on each line of a cell": 'start,cards\n4,L-index\n71.5,"L-bang\nR-ring"',
    "each row in one cell": '"start,cards"\n"4,L-index"\n"71.5,""L-bang, R-ring"""',
    "comments": "# ours\nstart,cards\n#2,L-ring\n4,L-index # easy\n// x\n71.5,L-bang R-ring",
    "a commented header": "# start,cards\n4,L-index\n71.5,L-bang R-ring",
    "a repeated header": CLEAN.replace("71.5", "\ufeffstart,cards\n71.5"),
    "a very long note": "start,cards,note\n4,L-index," + "x" * 200_000 + "\n71.5,L-bang R-ring",
    "a closing note": CLEAN + "Filmed by Zoë,\n",
    "rows left over from a template": "round,start,cards\n1,4,L-index\n2,71.5,L-bang R-ring\n3,,",
    "sorted with its header": "4,L-index\n71.5,L-bang R-ring\nstart,cards",
    "newest first": "start,cards\n71.5,L-bang R-ring\n4,L-index",
    "no header": "4,L-index\n71.5,L-bang,R-ring",
    "no header, with semicolons": "Our game\n4,0;L-index\n71,5;L-bang;R-ring",
    "no header, cards first": "L-index,4\nL-bang R-ring,1:11.5",
    "notes from a phone": "0:04 – left index\n1:11.5: left bang and right ring finger",
    "spaces for separators": "start cards\n4 s  L-index\n71.5  L-bang R-ring",
    "a Markdown table": "|start|cards|\n|---|---|\n|4|L-index|\n|71.5|L-bang R-ring|",
    "typographic signs": "start,cards\n4\u00a0s,L–index\n\u200b71.5,“L‑bang, R‑ring”",
    "hours, minutes and seconds": "start,cards\n0:00:04,L-index\n00:01:11.500,L-bang R-ring",
    "a twelve-hour clock": "start,cards\n12:00:04 AM,L-index\n01:11.5,L-bang R-ring",
    "cells kept as text": 'start,cards\n\'0:04,L-index\n="1:11.5",L-bang R-ring',
}

REFUSED = {
    "an unknown card": ("start,cards\n\n4,L-indx", "line 3: .*Did you mean L-index"),
    "an unknown card with no header": ("4,L-indx\n9,L-ring", "line 1: .*Did you mean L-index"),
    "a card with no side": ("4,index\n9,L-ring", "line 1: can't find both"),
    "an unknown card past the header": ("start,cards\n4,L-index,R-rng", "line 2: .*R-ring"),
    "a card among the notes": ("start,cards,note\n4,L-index,R-ring", "line 2: .*outside"),
    "no start": ("start,cards\n4,L-index\n,R-ring", "line 3: the start is missing"),
    "no cards": ("start,cards\n4,L-index\n9", "line 3: the cards are missing"),
    "a negative start": ("start,cards\n-4,L-index", "line 2: '-4' is not a time"),
    "a negative start with no header": ("-4,L-index", "line 1: '-4' is not a time"),
    "a spreadsheet's error": ("start,cards\n#VALUE!,L-index", "line 2: .*not a time"),
    "a column too narrow": ("start,cards\n####,L-index", "line 2: .*not a time"),
    "a time made a date": ("start;cards\n04-May;L-index", "line 2: .*made a date"),
    "minutes made hours": ("start,cards\n00:00:04.5,L-index\n01:05:00,L-ring", "line 3: .*65 or"),
    "minutes made a time of day": ("start,cards\n12:04 AM,L-index", "line 2: .*4 or 240"),
    "parts of a day": ("start,cards\n4.63E-05,L-index\n0.00083,L-ring", "line 3: .*of a day"),
    "a time of day": ("start,cards\n20:15:04,L-index", "line 2: .*limit of 4 hours"),
    "the same start twice": ("start,cards\n4,L-index\n4,R-ring", "line 3: line 2 has the same"),
    "a mistyped start": ("start,cards\n4,L-ring\n115,R-ring\n20,L-open", "line 4: .*on line 3"),
    "an end before its start": ("start,end,cards\n4,3,L-index", "line 2: .*not after"),
    "an end in the next round": ("start,end,cards\n4,9,L-index\n8,,L-ring", "line 2: .*line 3"),
    "a comma of two meanings": ("start,end,cards\n4,5,9,L-index", "line 2: .*decimal comma"),
    "two numbers and no header": ("1,4,L-index", "line 1: .*which number"),
    "no start column": ("round,cards\n1,L-index", "line 1: no column is called start"),
    "a start in frames": ("start (frame),cards\n120,L-index", "line 1: .*not in seconds"),
    "two start columns": ("start,begin,cards\n4,5,L-index", "line 1: two columns"),
    "an open quote": ('start,cards,note\n4,L-index,"so\n9,L-ring,', "line 2: .*never closed"),
    "a row with another separator": ("start,cards\n4,L-index\n9;L-ring", "line 3: "),
    "only a header": ("start,cards", "no rounds"),
    "nothing": ("", "no rounds"),
    "a workbook": ("PK\x03\x04\x14\0", "workbook.*as CSV"),
    "rich text": (r"{\rtf1 start,cards", "rich text.*as CSV"),
    "a video": ("\0\0\0 ftypisom\0\0\x02\0isomiso2avc1mp41", "not a text file"),
    "31 cards": ("start,cards\n4," + "L-index " * 31, "line 2: .*at most 30 cards"),
    "1,001 rounds": ("".join(f"{n},L-index\n" for n in range(1001)), "1,000 rounds"),
    "some other table": ("start,cards\n" + "soon,\n" * 6000, "line 5002: .*right file"),
    "over a megabyte": (CLEAN + "\n" * 2**20, "limit of 1 MB"),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "jeu d'été.rounds.csv"


@pytest.mark.parametrize("form", SAME)
def test_a_saved_form_gives_the_clean_result(form):
    assert parse_rounds(SAME[form].encode()) == ROUNDS


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_gives_the_clean_result(encoding, line_end):
    assert parse_rounds(SAME["French"].replace("\n", line_end).encode(encoding)) == ROUNDS


@pytest.mark.parametrize("fault", REFUSED)
def test_a_refusal_names_file_line_and_cause(fault, path):
    text, message = REFUSED[fault]
    path.write_bytes(text.encode())
    with pytest.raises(RefereeError, match=f"{path.name}.*{message}"):
        read_rounds(path)


@pytest.mark.parametrize(
    ("text", "seconds"),
    {
        ".5": 0.5,
        "4 sec": 4,
        "1,234.5": 1234.5,
        "1.234,5": 1234.5,
        "1 234,5": 1234.5,
        "1.15E+01": 11.5,
        "75:03": 4503,
        "1'05\"": 65,
        "1h02m03s": 3723,
        "1:02:03 AM": 3723,
    }.items(),
)
def test_times(text, seconds):
    assert parse_time(text) == seconds


@pytest.mark.parametrize("text", ["nan", "inf", "1:75", "4 5", "4-9", "1e99", "s", "1:2:3:4"])
def test_what_is_not_a_time(text):
    with pytest.raises(RefereeError):
        parse_time(text)


def test_a_whole_minute_among_seconds_is_no_spreadsheet_accident():
    rounds = parse_rounds(b"start,cards\n0:01:00,L-index\n0:01:12,L-ring")
    assert [round_.start_s for round_ in rounds] == [60, 72]


def test_shuffled_rows_are_sorted_when_their_numbers_agree():
    rounds = parse_rounds(b"round,start,cards\n4,20,L-ring\n5,30,L-open\n3,10,L-index")
    assert [(round_.number, round_.start_s) for round_ in rounds] == [(3, 10), (4, 20), (5, 30)]


def test_the_limits_themselves_are_allowed():
    text = "".join(f"{n},{'L-index ' * 30}\n" for n in range(1000))
    assert len(parse_rounds(text.encode())) == 1000


def test_a_plain_game_is_written_in_the_plain_form(path):
    write_rounds(path, ROUNDS)
    assert path.read_text(encoding="utf-8") == CLEAN


def test_ends_targets_and_numbers_survive_writing(path):
    rounds = (replace(ROUNDS[0], end_s=9.25), Round(7, 12.0, entered=Pair(BANG, FIST)))
    write_rounds(path, [*rounds, Round(8, 20.0)])
    assert read_rounds(path) == rounds


def test_rounds_lie_beside_their_video():
    assert rounds_beside(Path("films/v1.2.mp4")) == Path("films/v1.2.rounds.csv")


@given(
    deals=st.lists(st.lists(st.sampled_from(CARDS), min_size=1, max_size=5), min_size=1),
    delimiter=st.sampled_from(",;\t"),
    between=st.sampled_from([" ", ",", ", ", " + "]),
    order=st.permutations(["start", "cards", "note"]),
)
def test_any_layout_reads_back(deals, delimiter, between, order):
    rounds = tuple(Round(n, n * 7.25, tuple(deal)) for n, deal in enumerate(deals, 1))
    rows = [
        {"start": str(r.start_s), "cards": between.join(map(str, r.cards)), "note": "good one"}
        for r in rounds
    ]
    lines = [order, *([row[name] for name in order] for row in rows)]
    assert parse_rounds("\n".join(map(delimiter.join, lines)).encode()) == rounds


PIECES = st.sampled_from(
    [*',;\t|"\n#:.-e04', "start", "end", "cards", "round", "target", "sep=", "L-ring", "10111 "]
)


@given(
    st.sampled_from(["", *SAME.values()]),
    st.lists(PIECES | st.characters(codec="utf-8")).map("".join),
    st.integers(0, 60),
)
def test_damaged_text_raises_only_our_error(text, damage, at):
    with contextlib.suppress(RefereeError):
        rounds = parse_rounds((text[:at] + damage + text[at:]).encode())
        assert all(0 <= round_.start_s < (round_.end_s or 1e9) for round_ in rounds)


@given(st.binary())
def test_any_bytes_raise_only_our_error(data):
    with contextlib.suppress(RefereeError):
        assert parse_rounds(data)
