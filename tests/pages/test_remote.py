"""Games that are run from the remote alone."""

import json

from referee.engine.flow.base import Phase
from referee.engine.session import Session
from referee.game.cards import parse_cards
from referee.game.events import Corrected, Deck, Undone
from referee.game.pose import Side
from referee.game.target import target_of
from referee.i18n import _
from referee.ui.game.night import set_up
from referee.ui.game.start import remembered_night
from referee.web.roles import Role
from tests import FOOTAGE
from tests.web.table import lock, race, seated

NAME = "<img src=x>Zoë"


def test_ten_rounds_with_a_correction_and_an_undo(driver, visit, monkeypatch):
    """Rendered footage and the real model. Nobody touches the laptop."""
    monkeypatch.setattr(Session, "start", lambda session: session)
    night = remembered_night(driver.app)
    night.camera, night.seed = str(FOOTAGE / "game_night.mp4"), 23
    set_up(driver.app, night)
    host = driver.scene.host
    remote, board = visit(Role.REMOTE), visit(Role.SCOREBOARD)

    def film(done):
        while not done(host.view):
            assert not host.session.observations.finished
            host.session.advance(host.view.now_s + 0.25)
            driver.step()

    film(lambda view: view.now_s > 14)
    remote.tap("Player 1")
    remote.page.fill("input", NAME)
    remote.look("name")
    remote.tap("Save")
    board.see(NAME)
    remote.look("roll-call")
    remote.tap("Start", "footer")
    remote.see("Round 1")
    for number in range(1, 11):
        if number == 10:
            film(lambda view: view.phase is Phase.COUNTDOWN)
            board.see("Round 10")
            board.look("board-countdown")
            film(lambda view: view.lock_times)
            board.see("Locked")
            assert board.page.locator("#deal img").count() == 10
            board.look("board-race")
            remote.look("race")
        film(lambda view, number=number: len(view.result.rounds) == number)
        remote.see(f"Round {number}", "header")
        if number == 3:
            board.look("board-verdict")
            remote.look("verdict")
            before = host.view.result.scores
            remote.tap("Player 2", "#latest")
            remote.look("change")
            remote.tap("Wrong", "dialog")
            remote.see("decided by the players")
            assert host.view.result.scores != before
            remote.tap("Undo")
            remote.until(lambda before=before: host.view.result.scores == before)
        if number == 4:
            remote.see("shoot? Whom?")
            remote.look("bang")
            remote.tap("No", "#query")
            remote.until(lambda: host.view.corrections)
        if host.view.result.open_asks:
            remote.see("get it right?")
            remote.look("doubt")
            remote.tap("Yes", "#query")
        remote.tap("Next round" if number < 10 else "To the podium")
        remote.until(lambda: host.view.asked_to_go_on)
    film(lambda view: view.phase is Phase.OVER)
    board.see("wins!")
    remote.look("podium")
    board.look("board-podium")
    truth = json.loads((FOOTAGE / "game_night.truth.json").read_text(encoding="utf-8"))
    points = [[player["points"] for player in round_["players"]] for round_ in truth["rounds"]]
    assert [[o.points for o in r.outcomes] for r in host.view.result.rounds] == points
    assert host.view.result.players[0].name == NAME
    decided = [type(e) for e in host.flow.game.events if isinstance(e, Corrected | Undone)]
    assert decided[:3] == [Corrected, Undone, Corrected]


def test_every_question_a_pause_and_a_rematch_in_french(driver, visit):
    room = seated(driver, deck=Deck.BOXED, first_round=2, last_round=2).start()
    remote = visit(Role.REMOTE)
    remote.see("Round 2")
    driver.app.remember(language="fr")
    remote.tap(_("Pause"))
    remote.see(_("Paused"))
    remote.tap(_("Go on"))
    remote.see(_("Start now"))
    race(room)
    target = target_of(parse_cards("L-bang R-bang"))
    lock(room, 1, target, is_doubtful=True)
    lock(room, 2, target, hidden_s=0.3, unseen_aims=frozenset(Side))
    lock(room, 3, target, hidden_s=0.4)
    room.wait_for(Phase.ENTRY)
    for side in (_("Left"), _("Left"), _("Right")):
        remote.tap(f"{side}\N{NO-BREAK SPACE}: Bang", ".palette")
        if side == _("Left") and remote.page.locator(".tray button").count() == 2:
            remote.tap("Bang", ".tray")
    remote.look("cards")
    remote.tap(_("Verdicts"))
    remote.see(_("Did {name} get it right?").format(name="Ana"))
    remote.look("unsure")
    remote.tap(_("Yes"), "#query")
    remote.see(_("Who was first?"))
    remote.look("order")
    remote.tap("Cy", "#query")
    remote.tap("Ana", "#query")
    remote.see(_("Did {name} shoot? Whom?").format(name="Bo"))
    remote.look("shot")
    remote.tap("Cy", "#query")
    remote.tap(_("To the podium"))
    remote.until(lambda: room.view.asked_to_go_on)
    assert [o.place for o in room.view.result.rounds[0].outcomes] == [2, 3, 1]
    assert room.scores == {"Ana": 1, "Bo": 2, "Cy": 1}
    room.wait_for(Phase.OVER)
    remote.tap(_("Rematch"))
    remote.until(lambda: room.view.phase is Phase.WAITING)


def test_a_page_says_when_its_code_has_run_out(driver, visit):
    seated(driver)
    board = visit(Role.SCOREBOARD)
    board.see("Roll call")
    driver.app.phones.close_remote()
    board.see("This code has run out")
