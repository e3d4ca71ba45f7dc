"""The ways in which a run begins."""

from collections.abc import Callable, Sequence

from referee.engine.flow.scripted import ScriptedFlow
from referee.engine.live import LiveGame, new_game
from referee.engine.night.night import Night
from referee.engine.night.resuming import Resumed
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.export.report.page import write_report
from referee.game.lock import Round
from referee.i18n import set_language
from referee.records.games import GameLog
from referee.records.profiles import load_profile
from referee.ui.app import App, has_display
from referee.ui.game.unattended import Demo, Unattended, run_unseen
from referee.web.phones import Phones


def remembered_night(app: App) -> Night:
    settings = app.settings
    try:
        profile = load_profile(settings.profile)
    except RefereeError as error:
        app.toast(str(error))
        profile = load_profile("overhead")
    setup = Setup(settings.rules, profile, settings.names, settings.mirrored)
    return Night(setup, settings.game, settings.camera, open_camera=app.phones.open_camera)


def play_unattended(
    night: Night,
    rounds: Sequence[Round],
    resumed: Resumed | None,
    language: str | None,
    tell: Callable[[str], None],
    display: int | None,
    phones: Phones,
    *,
    listens: bool,
) -> None:
    """Play to the end of the file, in a window if there is a display."""
    with night.open_session() as session:
        session.holds_shape = True
        session.end_after([r for r in rounds if r.number <= night.plan.last_round])
        session.listen(wanted=listens)
        night.start_recording(session)
        game, log = resumed or (new_game((), night.setup, night.plan, 0), GameLog(night.log))
        flow = ScriptedFlow(game, rounds, night.setup, endless=not session.has_end)
        night.begin(
            live := LiveGame(session, flow, log, night.setup.profile), with_film=has_display()
        )
        try:
            if has_display():
                with App(language=language, display=display, phones=phones) as app:
                    app.may_listen = listens
                    app.lend_ear(session)
                    session.start()
                    app.run(Unattended(app, night, live))
            else:
                session.start()
                set_language(language)  # for the pages
                run_unseen(night, live, tell, phones)
        finally:
            night.evidence.close()
            set_language(language)
            night.write_report(night.report, write_report)
            set_language("en")
    live.save(wait=True)


def play_demo() -> LiveGame:
    """Play in a window, and keep nothing."""
    with App() as app:
        app.run(demo := Demo(app))
    return demo.live
