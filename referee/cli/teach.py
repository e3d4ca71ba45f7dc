"""`referee teach`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli.output import tell
from referee.errors import RefereeError
from referee.game.cards import CARDS
from referee.game.kinds import Kind, kind_text, parse_kinds

if TYPE_CHECKING:
    from referee.vision.cards.face import CardFace
    from referee.vision.cards.taught import TaughtDeck

teach = typer.Typer(help="Teach the referee your cards, or a player's shout.", no_args_is_help=True)

_HOW = "Lay the cards apart and in rows on a plain table, and photograph all of them from above."


@teach.command()
def cards(
    photo: Annotated[
        Path | None, typer.Argument(metavar="[PHOTO]", help="Cards that lie in rows.")
    ] = None,
    names: Annotated[
        str | None,
        typer.Option(
            "--as",
            metavar='"L-thumb round-1 back other"',
            help="Their names: rows from the top, each from the left.",
        ),
    ] = None,
    mirrored: Annotated[
        bool, typer.Option("--mirrored", help="The photo is a mirror image, as in a selfie.")
    ] = False,
    taken_in: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Add an exported deck.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--export", metavar="FILE", help="Write the deck as one file.")
    ] = None,
) -> None:
    """Learn cards from a photo, or say which are known."""
    from referee.records.storage import check_output
    from referee.records.taught_cards import change_deck, export_deck, load_deck, read_deck

    if (photo is None) != (names is None):
        raise RefereeError('Give a photo and its names, as in: cards.jpg --as "L-thumb L-index".')
    if out:
        check_output(out, photo, taken_in)
    lessons = [(t.kind, t.face) for t in read_deck(taken_in).faces] if taken_in else []
    if photo:
        lessons += _lessons(photo, parse_kinds(names or ""), mirrored=mirrored)
    deck = load_deck()
    if lessons:
        _tell_renamed(deck, lessons)
        deck = change_deck(lambda known: known.learn(lessons))
        tell(f"Learned {len(lessons)} {'face' if len(lessons) == 1 else 'faces'}.")
    if out and not deck:
        raise RefereeError("No card has been taught, so there is nothing to export. Teach first.")
    if out:
        export_deck(deck, out)
        tell(f"The deck is in {out}")
    unknown = " ".join(str(card) for card in CARDS if card not in deck.kinds)
    tell(f"Still to teach: {unknown}" if unknown else "Every hand card is known.")


@teach.command()
def voice(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The player.")],
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="Sound or video with their shout, 2 or more times."),
    ] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Erase this player's shout.")] = False,
) -> None:
    """Learn a player's shout, which can be any short word. No sound is stored."""
    from referee.club.changes import checked_name
    from referee.hearing.files import voice_in
    from referee.records.voices import forget_voice, save_voice

    if forget == (file is not None):
        raise RefereeError("Give either a recording or --forget, as in: teach voice Ana ana.m4a")
    name = checked_name(name)
    if file:
        save_voice(learned := voice_in(file, name))
        tell(f"Learned the shout of {name} from {len(learned.takes)} takes.")
    elif forget_voice(name):
        tell(f"The shout of {name} is forgotten.")
    else:
        raise RefereeError(f"No shout was taught for {name}. Check the spelling.")


def _lessons(
    photo: Path, kinds: Sequence[Kind], *, mirrored: bool
) -> list[tuple[Kind, "CardFace"]]:
    from referee.video.decode.photo import read_photo
    from referee.vision.cards.spread import faces_laid_out

    if not kinds:
        raise RefereeError('No card is named. Write them as in --as "L-thumb L-index".')
    faces = faces_laid_out(read_photo(photo), len(kinds), mirrored=mirrored)
    if not faces:
        raise RefereeError(f"No card was found in {photo}, so nothing was learned. {_HOW}")
    if len(faces) != len(kinds):
        raise RefereeError(
            f"Cards found in {photo}: {len(faces)}. Names given: {len(kinds)}. Nothing was learned."
            f" Name every card, with `other` for one that has no part in the game. {_HOW}"
        )
    return list(zip(kinds, faces, strict=True))


def _tell_renamed(deck: "TaughtDeck", lessons: Sequence[tuple[Kind, "CardFace"]]) -> None:
    for kind, face in lessons:
        if (was := deck.name(face).kind) not in (None, kind):
            tell(f"The card that you call {kind_text(kind)} was known as {kind_text(was or kind)}.")
