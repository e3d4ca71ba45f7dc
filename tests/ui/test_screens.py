"""The screens of a game, over observations made by hand."""

import shutil
from types import SimpleNamespace

import pygame
import pytest

from referee.engine.flow.base import Phase
from referee.engine.listener import Listener
from referee.engine.live import LiveGame
from referee.engine.night.night import Night
from referee.engine.session import State, Status
from referee.game.answers import shot_at
from referee.game.cards import parse_cards
from referee.game.events import Deck
from referee.game.lock import Played, Reading, Round
from referee.game.pose import FIST, Pair, Pose, Side
from referee.game.rules import Rules
from referee.game.scoring import score_game
from referee.observe.span import Span
from referee.records.games import GameLog, past_games
from referee.records.log import Log
from referee.records.writer import finish_writing
from referee.ui.game.night import NightScene
from tests.draw.games import lock, plain_frame
from tests.draw.games import table as round_table
from tests.ui.table import Table

PICTURE = plain_frame()
BANG_ROUND = 3


def seat_at(driver, table, log=None, **choices):
    """Open the game's screen on `table`, which from now on moves on by showing frames."""
    session = SimpleNamespace(status=Status(State.RUNNING), recorder=None, frame_at=PICTURE.at)
    session.is_file, session.requests = True, []
    session.ask, session.close = session.requests.append, list
    session.observations, session.listener = table.observations, Listener()
    session.source, session.listen = None, lambda wanted: None

    def tick():
        session.frame, session.observations = PICTURE.at(table.now_s), table.observations
        session.now_s = table.now_s
        driver.step()

    scene = NightScene(driver.app, Night(table.setup, **choices), session)
    scene.host.begin(LiveGame(session, table.flow, log))
    driver.app.push(scene)
    table.tick = tick
    tick()
    return table


def test_until_a_round_ends_the_screen_and_the_sounds_are_the_same_whoever_is_right(driver):
    def shown(hands_of):
        sounds, pictures = [], []
        driver.app.sounds = SimpleNamespace(play=sounds.append, lock=sounds.append, close=list)
        table = seat_at(driver, Table(seats=3, first_round=BANG_ROUND))
        table.deal()
        for seat in (1, 2):
            table.change(seat, hands=hands_of(table))
            table.lock(seat, hands_of(table))
            pictures.append(pygame.image.tobytes(driver.app.ui.surface, "RGB"))
        assert "2nd" in driver.text
        driver.app.quit()
        return pictures, sounds

    right = shown(lambda table: Pair(*map(Reading.of, table.flow.round.target)))
    assert shown(Table.wrong) == right
    assert shown(Table.doubtful) == right


def test_until_a_round_ends_only_its_cards_depend_on_the_target(driver, monkeypatch):
    monkeypatch.setattr("referee.draw.overlays.race.draw_cards", lambda *_, **__: [])

    def shown(seed):
        table = seat_at(driver, Table(seed=seed, first_round=BANG_ROUND))
        table.deal()
        table.lock(1, Pair(Reading.of(FIST), Reading.of(FIST)))
        driver.app.quit()
        return table.flow.round.target, pygame.image.tobytes(driver.app.ui.surface, "RGB")

    (target, picture), (other_target, other_picture) = shown(23), shown(54)
    assert target != other_target
    assert picture == other_picture


def test_hands_that_stay_turned_over_are_reminded(driver):
    table = seat_at(driver, Table())
    table.change(2, turned=True)
    table.deal()
    assert driver.text.count("Palms up!") == 1
    table.change(2, unturned=(Span(0, table.now_s),))
    table.wait(0.1)
    assert "Palms up!" not in driver.text


@pytest.mark.parametrize(("key", "verdict"), [("y", "right"), ("n", "wrong")])
def test_an_unsure_lock_is_settled_with_a_key(driver, key, verdict):
    table = seat_at(driver, Table())
    table.deal()
    table.lock(1, table.doubtful())
    table.lock(2)
    assert "Did Ana get it right?\nCan" in driver.text
    driver.press(key)
    assert table.verdicts == [verdict, "right"]
    driver.press("z", pygame.KMOD_CTRL)
    assert "Did Ana get it right?" in driver.text


@pytest.mark.parametrize(("answer", "scores"), [("Yes (Y)", [1, 2]), ("Yes, and first", [2, 1])])
def test_an_unseen_lock_is_first_only_if_people_say_so(driver, answer, scores):
    table = seat_at(driver, Table(first_round=2))
    table.deal()
    table.change(1, hidden=(Span(0, 100),))
    table.lock(2)
    driver.press("space")
    table.wait_for(Phase.VERDICT)
    driver.click(answer)
    assert list(table.flow.game.result.scores.values()) == scores


def test_clicks_change_the_order(driver):
    table = seat_at(driver, Table(first_round=2))
    table.play()
    for order, scores in (("1st", [1, 2]), ("Tied for first", [2, 2]), ("2nd", [2, 1])):
        driver.click("Bo")
        driver.click(order)
        assert list(table.flow.game.result.scores.values()) == scores


def test_each_bang_pose_is_asked_about_and_a_click_on_the_shot_changes_its_victim(driver):
    table = seat_at(driver, Table(seats=3, first_round=BANG_ROUND))
    table.play()
    assert "Did Ana shoot? Whom?" in driver.text
    driver.click("Bo")
    assert table.flow.game.result.scores == {1: 4, 2: 0, 3: 1}
    driver.click("Bang!")
    assert table.flow.game.result.scores == {1: 4, 2: 1, 3: 0}
    driver.click("No")
    assert "Did Cy shoot? Whom?" in driver.text
    table.deal()
    assert table.flow.game.result.scores == {1: 4, 2: 1, 3: 0}


def test_changing_a_victim_does_not_make_a_single_shot_double():
    round_ = Round(1, 0.0, parse_cards("L-bang R-bang"))
    players = round_table(("Ana", "Bo", "Cy"))
    shot = lock(players[0], 1.0, round_.target, aimed=frozenset({Side.LEFT}), aim=2)

    def outcome(*corrections):
        result = score_game(players, [Played(round_, {1: shot})], Rules(), corrections)
        return result.rounds[0].outcomes[0]

    redirected, confirmed = (outcome(shot_at(1, outcome(), victim)) for victim in (3, 2))
    assert (redirected.bangs, redirected.aim) == (1, 3)
    assert (confirmed.bangs, confirmed.aim) == (2, 2)


def test_an_earlier_round_can_be_corrected(driver):
    table = seat_at(driver, Table())
    table.play()
    table.play()
    driver.click("Previous")
    driver.click("Ana")
    driver.click("No lock")
    assert table.flow.game.result.scores == {1: 2, 2: 2}


@pytest.mark.parametrize(
    "clicks",
    [
        ["Left: thumb", "Take back", "Left: index finger", "Right: open hand"],
        ["The ten fingers", "left index finger"],
    ],
)
def test_real_cards_or_their_target_are_clicked_in(driver, clicks):
    table = seat_at(driver, Table(seats=1, deck=Deck.BOXED, first_round=2))
    table.deal()
    table.lock(1, Pair(Reading.of(Pose.parse("10111")), Reading.of(FIST)))
    for label in (*clicks, "Verdicts"):
        driver.click(label)
    assert table.flow.game.result.scores == {1: 2}


def test_a_pause_stops_the_round_and_can_deal_it_again(driver):
    table = seat_at(driver, Table(limit_s=1.0))
    table.deal()
    table.lock(1)
    driver.press("escape")
    table.wait(3)
    assert table.flow.phase is Phase.RACE
    driver.click("Deal again")
    table.play(2, 1)
    assert table.flow.game.result.rounds[0].outcomes[1].place == 1


def test_the_podium_has_accuracy_and_best_time_and_the_report_is_written(driver, tmp_path):
    table = seat_at(driver, Table(first_round=2, last_round=2), report=tmp_path / "game.html")
    table.deal()
    table.lock(2)
    table.lock(1, table.wrong())
    driver.press("space")
    table.wait(5.5)
    assert "Bo wins!" in driver.text
    assert "1st\nBo\n2\n1/1\n1.00\xa0s\n2nd\nAna\n0\n0/1\n–" in driver.text
    assert "data:image/jpeg" in (tmp_path / "game.html").read_text(encoding="utf-8")
    driver.click("The rounds")
    assert "To the podium" in driver.labels


def test_a_log_that_cannot_be_written_does_not_end_the_game_and_catches_up(driver, home):
    shutil.rmtree(home)
    home.write_text("in the way", encoding="utf-8")
    table = seat_at(driver, Table(), GameLog(Log()))
    table.play()
    finish_writing()
    driver.step(2)
    assert "not being saved" in driver.text
    home.unlink()
    table.play()
    finish_writing()
    assert past_games()[0].result.scores == {1: 3, 2: 2}
