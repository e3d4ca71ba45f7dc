"""The live window's asks and false seats, over locks made by hand."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from referee.draw.overlays.exhibits import exhibits
from referee.engine.flow.base import Phase
from referee.engine.flow.scripted import ScriptedFlow
from referee.engine.listener import Listener
from referee.engine.live import new_game
from referee.engine.night.night import Night
from referee.engine.session import State, Status
from referee.engine.setup import Setup
from referee.game.asks import About, Ask
from referee.game.cards import parse_cards
from referee.game.events import Plan, Seated
from referee.game.lock import Lock, Played, Reading, Round
from referee.game.pose import Pair, Side
from referee.game.proof_times import moments
from referee.records.games import GameLog, past_games
from referee.records.log import Log
from referee.records.sidecar import read_sidecar
from referee.records.writer import finish_writing
from referee.ruling.observations import Observations, Seat
from referee.ui.game.night import NightScene
from tests.ui.table import Table
from tests.ui.test_screens import BANG_ROUND, PICTURE, seat_at


def right(round_, after_s, hidden_s=None, **more):
    time_s = round_.start_s + after_s
    from_s = hidden_s and time_s - hidden_s
    return Lock(time_s, Pair(*map(Reading.of, round_.target)), from_s=from_s, **more)


def race(table, *locks, cards=None):
    """Play a round whose locks are `right`'s arguments, by seat."""
    table.deal()
    flow = table.flow
    flow.round = replace(flow.round, cards=parse_cards(cards) if cards else flow.round.cards)
    made = {seat: right(flow.round, **lock) for seat, lock in enumerate(locks, 1)}
    table.wait(2)
    flow._play = lambda round_: Played(round_, made)
    flow.go_on()
    table.wait_for(Phase.VERDICT)
    del flow._play


def places(table):
    return [outcome.place for outcome in table.flow.game.result.rounds[-1].outcomes]


def at(after_s, hidden_s=None, **more):
    return {"after_s": after_s, "hidden_s": hidden_s, **more}


@pytest.mark.parametrize(
    ("answer", "expected"), [("Ana", [1, 2, 3]), ("Bo", [2, 1, 3]), ("Tie", [1, 1, 3])]
)
def test_an_order_is_asked_with_its_pictures_and_holds_up_the_game(driver, answer, expected):
    table = seat_at(driver, Table(seats=3))
    race(table, at(1.4, 0.4), at(1.2), at(2))
    assert "In which order did Ana and Bo lock?" in driver.text
    assert {"Before: 1.00\xa0s", "After: 1.40\xa0s", "Locked: 1.20\xa0s"} < set(
        driver.text.split("\n")
    )
    assert "No picture" not in driver.text
    table.show_palms()
    table.wait(8)
    driver.click(answer)
    assert (places(table), table.flow.has_asks) == (expected, False)
    driver.click("Undo")
    assert "In which order" in driver.text


@pytest.mark.parametrize(
    ("clicks", "expected"),
    [
        (["Cy", "Ana"], [2, 3, 1]),
        (["Cy", "Cy", "Bo", "Cy"], [3, 1, 2]),
        (["Tie", "Cy", "Bo"], [3, 1, 1]),
        (["Tie", "Tie"], [1, 1, 1]),
    ],
)
def test_three_seats_are_put_in_order(driver, clicks, expected):
    table = seat_at(driver, Table(seats=3))
    race(table, at(1.4, 0.4), at(1.1), at(1.3))
    for label in clicks:
        driver.click(label)
    assert places(table) == expected


def test_a_long_hidden_lock_is_asked_about_and_then_its_order(driver):
    table = seat_at(driver, Table())
    race(table, at(1.9, 0.9), at(1.2))
    assert "Hidden or blurred for 0.9\xa0s while locking" in driver.text
    assert "Before: 1.00\xa0s" in driver.text
    driver.press("y")
    driver.press("1")
    assert (places(table), table.flow.has_asks) == ([1, 2], False)


def test_any_place_can_be_changed(driver):
    table = seat_at(driver, Table(seats=3))
    table.play()
    for name, place, expected in (
        ("Cy", "2nd", [1, 3, 2]),
        ("Bo", "Tied for first", [1, 1, 3]),
        ("Ana", "3rd", [3, 1, 2]),
    ):
        driver.click(name)
        driver.click(place)
        assert places(table) == expected


@pytest.mark.parametrize(
    ("clicks", "shot"), [(["Bo"], (1, 2)), (["Bang! Bang!", "Cy"], (2, 3)), (["No"], (0, None))]
)
def test_a_shot_in_doubt_is_asked(driver, clicks, shot):
    table = seat_at(driver, Table(seats=3))
    gun = at(1.5, aimed=frozenset({Side.LEFT}), aim=2, shot_in_doubt=True)
    race(table, gun, cards="L-bang R-bang")
    assert "0.8\xa0s before the lock" in driver.text
    for label in clicks:
        driver.click(label)
    outcome = table.flow.game.result.rounds[0].outcomes[0]
    assert ((outcome.bangs, outcome.aim), table.flow.has_asks) == (shot, False)


def test_an_unattended_game_goes_on_past_its_asks():
    rounds = [Round(n, 10.0 * n, parse_cards("L-index")) for n in (1, 2)]
    game = new_game((), Setup(), Plan(last_round=2), 0)
    flow, table = ScriptedFlow(game, rounds, Setup(), endless=True), Table()
    flow._play = lambda r: Played(r, {1: right(r, 1.4, 0.4), 2: right(r, 1.2)})
    table.tick = lambda: flow.update(table.now_s, table.observations)
    table.wait(21)
    assert flow.phase is Phase.OVER
    assert [len(played.asks) for played in flow.game.result.rounds] == [2, 2]


def test_a_false_seat_is_removed_in_a_game_and_the_others_keep_their_points(driver):
    table = seat_at(driver, Table(seats=3, first_round=BANG_ROUND - 1), GameLog(Log()))
    table.play(3, 2, 1)
    driver.click("Ana")
    driver.click("Not a player")
    game = table.flow.game
    assert ([p.name for p in game.players], game.result.scores) == (["Bo", "Cy"], {1: 1, 2: 2})
    driver.click("Undo")
    assert table.flow.game.result.scores == {1: 1, 2: 1, 3: 2}
    driver.click("Ana")
    driver.click("Not a player")
    requests, told = driver.scene.host.session.requests, []

    def dismissed():
        while requests:
            requests.pop(0)(SimpleNamespace(dismiss=told.append, welcome=lambda wanted: None))
        return told

    assert not dismissed()
    table.play(2, 3)
    assert table.flow.game.result.scores == {1: 4, 2: 3}
    assert past_games()[0].result == table.flow.game.result
    assert dismissed() == [table.seats[1].key]


def test_a_recording_is_stored_with_the_place_of_a_removed_seat(driver, tmp_path):
    table, video = seat_at(driver, Table(seats=3)), tmp_path / "game.mp4"
    driver.scene.host.live.session.recorder = SimpleNamespace(
        path=video, start_s=0.0, error=None, is_discarded=False
    )
    table.play()
    driver.click("Bo")
    driver.click("Not a player")
    finish_writing()
    stored = read_sidecar(video)
    assert (stored.names, stored.false_seats) == (("Ana", "Cy"), ((0.5, 0.5),))


def test_a_false_seat_no_longer_holds_up_the_call_for_palms(driver):
    table = seat_at(driver, Table(seats=3))
    table.show_palms(1, 3)
    table.wait(3)
    assert table.flow.phase is Phase.WAITING
    driver.click("Not a player", 1)
    resumed = table.flow.game.after(Seated(table.flow.game.players))
    assert table.flow.game.can_undo
    assert not resumed.can_undo
    table.wait_for(Phase.COUNTDOWN)
    assert [player.name for player in table.flow.game.players] == ["Ana", "Cy"]


class Camera(SimpleNamespace):
    """A session that sees the seats that it is told to, and notes what the referee is told."""

    def __init__(self):
        super().__init__(status=Status(State.RUNNING), frame=PICTURE, recorder=None, is_file=True)
        self.told, self.close, self.first_size = [], list, PICTURE.size
        self.frame_at = lambda time_s: PICTURE
        self.source, self.now_s = None, 0.0
        self.listener, self.listen = Listener(), lambda wanted: None
        self.see()

    def see(self, *keys):
        seats = (Seat(number, key / 10, 0.5, key=key) for number, key in enumerate(keys, 1))
        self.observations = Observations((640, 360), seats=tuple(seats))

    def ask(self, request):
        note = lambda *told: self.told.append(told)  # noqa: E731
        request(SimpleNamespace(dismiss=note, fix_seats=note, welcome=lambda wanted: None))


def roll_call(driver, *names):
    driver.app.remember(tutorial_offered=True)
    camera, night = Camera(), Night(Setup(names=names))
    driver.open(NightScene(driver.app, night, camera))
    return camera, night


def test_a_name_stays_with_its_player_and_start_takes_the_seats_that_people_saw(driver):
    camera, night = roll_call(driver)
    camera.see(5)
    driver.step()
    driver.click("Player 1")
    driver.type("Zo")
    camera.see(7, 5)
    driver.step()
    driver.type("ë")
    camera.see(2, 7, 5)
    driver.click("Start")
    assert camera.told == [(["Player 1", "Zoë"], [7, 5])]
    assert [(p.name, p.x) for p in night.live.flow.game.players] == [
        ("Player 1", 0.7),
        ("Zoë", 0.5),
    ]


def test_remembered_names_pass_over_a_seat_that_is_removed_at_the_roll_call(driver):
    camera, night = roll_call(driver, "Ana", "Bo")
    camera.see(1, 2, 3)
    driver.step()
    driver.click("Not a player")
    driver.click("Start")
    assert camera.told == [(1,), (["Ana", "Bo"], [2, 3])]
    assert [(p.name, p.x) for p in night.live.flow.game.players] == [("Ana", 0.2), ("Bo", 0.3)]


def test_a_hidden_verdict_is_shown_once_the_view_has_cleared(driver):
    table = seat_at(driver, Table())
    race(table, at(1.9, 0.9), at(1.2))
    result = table.flow.game.result
    (played,) = result.rounds
    _, after = exhibits(Ask(About.VERDICT, 1), result, played)
    lock = played.outcome(1).lock
    assert after.time_s > lock.time_s + 0.1
    assert after.time_s in moments(lock)
