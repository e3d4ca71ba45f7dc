"""The standings as one page, for the café's wall."""

from datetime import datetime
from pathlib import Path

from referee import words
from referee.club.club import Club
from referee.club.standings import Period
from referee.export import pictures
from referee.export.report.templates import fill
from referee.game.looks import LOOKS
from referee.game.names import spelled_as
from referee.i18n import _
from referee.records.storage import write_text
from referee.words import club as club_words

_LISTED, _COMPARED = 50, 8


def write_wall(club: Club, output: Path) -> Path:
    """It has the best fifty of each period, and the head to head of the best eight."""
    periods = {period: club.standings.shown(period)[:_LISTED] for period in Period}
    best = [standing.name for standing in periods[Period.EVER][:_COMPARED]]
    page = fill(
        "wall.html",
        title=words.labelled(_("Standings"), f"{datetime.now():%Y-%m-%d %H:%M}"),
        periods={period: standings for period, standings in periods.items() if standings},
        meetings={
            name: {spelled_as(m.name, best): m for m in club.meetings(name)} for name in best
        },
        characters={look: pictures.character_image(look).address for look in LOOKS},
        club=club,
        club_words=club_words,
        labels={
            "head_to_head": _("Head to head"),
            "legend": _("How often the player of the row ended ahead of the other, and behind."),
            "empty": _("Nothing has been played yet."),
        },
    )
    write_text(output, page)
    return output
