"""What the remote is shown, and what its presses do in the window."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.engine.flow.base import Phase
from referee.engine.session import State, Status
from referee.game.events import Deck
from referee.game.verdict import Verdict
from referee.video.sources.phone import PhoneLost
from referee.web.phones import Phones
from referee.web.presses import CardsPress, KeyPress, NamePress, OrderPress
from referee.web.roles import Role
from tests.web.client import Client
from tests.web.table import lock, race, seated


def keys_in(value):
    if isinstance(value, dict):
        yield from [value] if "code" in value else []
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from keys_in(item)


class Remote(Client):
    def __init__(self, driver, role=Role.REMOTE):
        super().__init__(driver.app.phones.address(role), driver.step)
        self._desk, self._role = driver.app.phones.site.desk, role

    @property
    def shown(self):
        return {name: json.loads(data) for name, data in self._desk.sections[self._role].items()}

    def key(self, label, part="head"):
        code = next(key["code"] for key in keys_in(self.shown[part]) if key["label"] == label)
        return {"turn": self.shown["head"]["turn"], "code": code}

    def tap(self, label, part="head"):
        assert self.press("key", **self.key(label, part)) == 204


@pytest.fixture
def room(driver):
    return seated(driver).start()


@pytest.fixture
def remote(driver, room):
    return Remote(driver)


def test_of_two_answers_at_once_the_first_counts_and_the_other_answers_nothing(room, remote):
    race(room)
    for post in room.posts:
        lock(room, post, is_doubtful=post < 3)
    room.wait_for(Phase.VERDICT)
    assert remote.shown["query"]["title"] == "Did Ana get it right?"
    yes, no = remote.key("Yes", "query"), remote.key("No", "query")
    answers = [remote._desk.press(KeyPress(**key)) for key in (yes, no, yes)]
    room.wait(0.1)
    assert [answer.result() for answer in answers] == [True, False, False]
    verdicts = [outcome.verdict for outcome in room.view.result.rounds[0].outcomes]
    assert verdicts == [Verdict.RIGHT, Verdict.UNSURE, Verdict.RIGHT]
    assert remote.press("key", **no) == 409


def test_a_press_on_the_laptop_that_comes_just_too_late_answers_nothing(driver, room, remote):
    race(room)
    for post in room.posts:
        lock(room, post, is_doubtful=True)
    room.wait_for(Phase.VERDICT)
    remote._desk.press(KeyPress(**remote.key("Yes", "query")))
    driver.press("n")
    assert len(room.view.corrections) == 1


def test_a_late_next_round_does_not_end_the_round_that_it_began(room, remote):
    late = remote.key("Start now")
    race(room)
    assert remote.press("key", **late) == 409


@pytest.mark.parametrize("role", [Role.REMOTE, Role.SCOREBOARD])
def test_no_page_is_told_the_target_or_a_verdict_before_the_round_ends(driver, room, role):
    page = Remote(driver, role)
    room.play(1, 2, 3)
    (recap,) = page.shown["recaps"]
    assert page.ask(recap["target"][0]["picture"]).body.startswith(b"\x89PNG")
    room.palms(*room.posts)
    room.wait_for(Phase.COUNTDOWN)
    assert len({card["picture"] for card in page.shown["head"]["cards"]}) == 1  # their backs
    race(room)
    lock(room, 1)
    shown = page.sections()
    assert (shown["recaps"], shown["query"], len(shown["head"]["cards"])) == ([], None, 2)
    assert not any(word in json.dumps(shown) for word in ("target", "fold", "seed"))
    assert page.ask(recap["target"][0]["picture"]).status == 404


def test_the_scoreboard_is_offered_no_key(driver, room):
    room.play(1, 2, 3)
    assert not list(keys_in(Remote(driver, Role.SCOREBOARD).shown))


def test_a_pause_is_shared_with_the_window_and_hides_the_cards(driver, room, remote):
    race(room)
    remote.tap("Pause")
    room.wait(1)
    assert "Paused" in driver.text
    assert "cards" not in remote.shown["head"]
    driver.click("Go on")
    assert remote.shown["head"]["cards"]
    driver.click("Pause")
    remote.tap("Go on")
    room.wait(0.2)
    assert not room.view.is_paused
    assert "Paused" not in driver.text


def test_a_command_closes_a_screen_that_is_about_what_it_changes(driver, room, remote):
    room.play(1, 2, 3)
    room.wait(0.2)
    driver.click("Ana")
    remote.tap("Pause")
    remote.tap("Deal again")
    room.wait(0.2)
    assert (room.view.phase, room.view.played) == (Phase.WAITING, ())


def test_a_name_is_tidied_and_the_first_to_give_it_counts(driver):
    room = seated(driver)
    remote = Remote(driver)
    key = remote.shown["rows"][1]["key"]
    assert remote.press("name", key=key, was="Bo", name=" <b>Zoe\u0308\0 " + "x" * 40) == 204
    assert remote.press("name", key=key, was="Bo", name="Al") == 409
    assert room.view.seats[1].typed == "<b>Zoë " + "x" * 23


def test_a_round_with_real_cards_takes_them_from_the_remote(driver):
    room = seated(driver, deck=Deck.BOXED).start()
    remote = Remote(driver)
    race(room)
    remote.tap("End the round")
    room.wait_for(Phase.ENTRY)
    turn = remote.shown["head"]["turn"]
    for cards in ([], ["L-ring", "L-ring"], ["L-toe"]):
        assert remote.press("cards", turn=turn, round=1, cards=cards) == 409
    assert remote.press("cards", turn=turn, round=1, cards=["L-ring"]) == 204
    assert str(room.view.result.rounds[0].round.target.left) == "11101"


def test_the_cards_are_hidden_while_the_camera_is_lost(room, remote):
    race(room)
    room.status = Status(State.LOST, PhoneLost("https://127.0.0.1/key/"))
    room.wait(0.1)
    assert "cards" not in remote.shown["head"]
    assert remote.shown["head"]["notice"] == "The phone sends no picture."


def test_a_seat_can_be_removed_while_new_hands_are_asked_about(room, remote):
    room.leave(3)
    room.come(4)
    room.wait(1)
    assert remote.shown["query"]["title"] == "Whose hands are these?"
    assert (
        remote.press(
            "key",
            turn=remote.shown["head"]["turn"],
            code=remote.shown["rows"][2]["keys"][-1]["code"],
        )
        == 204
    )
    assert len(room.view.seats) == 2


def test_the_only_round_of_a_game_that_was_finished_can_be_made_void(room, remote):
    race(room)
    for post in room.posts:
        lock(room, post, is_doubtful=True)
    room.wait_for(Phase.VERDICT)
    for label in ("Pause", "Finish now", "Pause", "Deal again", "Start now"):
        remote.tap(label)
    room.wait_for(Phase.OVER)
    assert not room.view.result.rounds


def test_another_network_with_none_leaves_the_codes_as_they_are(driver, room, monkeypatch):
    driver.click("Pause")
    driver.click("Remote")
    monkeypatch.setattr(Phones, "networks", [])
    driver.click("Another network")
    assert "on no network" in driver.text
    assert Remote(driver).ask("").status == 200


def test_with_no_game_the_remote_says_so(driver, room, remote):
    late = remote.key("Pause")
    driver.app.pop()
    driver.app.phones.update()
    assert remote.sections()["head"]["phase"] == "idle"
    assert remote.press("key", **late) == 409


small = st.integers(-1, 4)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_whatever_a_remote_sends_the_game_goes_on(driver, room, remote, data):
    """The examples follow each other in one evening."""
    shown = remote.shown
    turn, codes = st.just(shown["head"]["turn"]), [key["code"] for key in keys_in(shown)]
    names = st.lists(st.sampled_from(["L-ring", "x"])).map(tuple)
    press = data.draw(
        st.builds(KeyPress, turn, st.integers(0, 999).map(lambda n: codes[n % len(codes)]))
        | st.builds(OrderPress, turn, st.lists(small).map(tuple), small)
        | st.builds(CardsPress, turn, small, names)
        | st.builds(
            NamePress,
            small,
            st.just(shown["rows"][0].get("typed", "") if shown["rows"] else ""),
            st.text(),
        )
    )
    answer = remote._desk.press(press)
    room.wait(0.1)
    assert answer.done()
    assert room.view.phase.value == remote.shown["head"]["phase"]
    if room.view.phase is Phase.RACE:
        for post in room.posts:
            lock(room, post, is_doubtful=post == 1, hidden_s=0.3 * (post == 3))
