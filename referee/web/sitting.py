"""A moment of a game night, as the window hands it to the pages."""

from dataclasses import dataclass

from referee.engine.night.evidence import FrameAt
from referee.engine.night.host import Host
from referee.engine.night.view import NightView
from referee.engine.session import Session


@dataclass(frozen=True, slots=True)
class Sitting:
    view: NightView
    session: Session
    frame_at: FrameAt
    """The stills."""
    host: Host | None = None
    """None in a game that takes no commands."""
    facing: bool = False
    upright_cards: bool = True
