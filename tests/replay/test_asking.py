"""Asks, false seats and wrong calls in replay, on a rendered game."""

import json
from dataclasses import replace

import pytest

from referee.cli.main import main
from referee.engine.judge import choose_rounds, judge_recording, saved_setup
from referee.game.corrections import Correction
from referee.game.verdict import Verdict
from referee.records.results import result_json
from referee.records.sidecar import ShortDeal, Sidecar, read_sidecar, write_sidecar
from referee.ruling import rounds
from referee.ruling.observations import Seat
from referee.ui.replay.review import Review
from referee.ui.replay.scene import Tab
from tools.bench.comparison import Tally


@pytest.fixture
def judged(marked, observed, monkeypatch):
    """Gives what `judge` makes of the files. Both it and replay see the `seats` of `seen`."""
    seen = [replace(observed, cards=())]
    monkeypatch.setattr("referee.engine.judge.observe", lambda *_: seen[0])
    monkeypatch.setattr(Review, "_observe", lambda review, _: setattr(review, "_newest", seen[0]))

    def judge():
        return judge_recording(marked, saved_setup(marked), choose_rounds(marked)).result

    judge.seen = seen
    return judge


@pytest.fixture
def poster(judged):
    """A false seat that comes first."""
    (seen,) = judged.seen
    moved = (replace(seat, number=seat.number + 1) for seat in seen.seats)
    judged.seen[0] = replace(seen, seats=(Seat(1, 0.5, 0.95, key=99), *moved))


def test_an_answer_closes_its_ask_for_judge_too(driver, marked, judged, monkeypatch):
    play_round = rounds.play_round

    def hidden(observations, round_, *more):
        played = play_round(observations, round_, *more)
        if round_.number != 1:
            return played
        first = played.locks[1]
        later = replace(first, time_s=first.time_s + 0.3, from_s=first.time_s - 0.3)
        return replace(played, locks={1: first, 2: later})

    monkeypatch.setattr(rounds, "play_round", hidden)
    review = driver.replay(marked).review
    driver.click("Answer 1 question")
    driver.wait(lambda: "Loading" not in driver.text)
    assert "Did Player 2 get it right?" in driver.text
    driver.press("y")
    driver.click("See the video")
    assert driver.scene.tab is Tab.PLAYERS
    driver.press("a")
    driver.click("Player 2")
    assert [outcome.place for outcome in review.result.rounds[0].outcomes] == [2, 1]
    driver.click("Order")
    assert [outcome.place for outcome in review.result.rounds[0].outcomes] == [1, 2]
    driver.app.quit()
    assert result_json(judged(), "") == result_json(review.result, "")
    assert not judged().open_asks


@pytest.mark.parametrize(
    "clicks", [["No card is missing"], ["Add the missing cards", "Left: thumb"]]
)
def test_a_short_deal_is_asked_until_people_answer(driver, marked, judged, clicks):
    first = choose_rounds(marked)[0]
    write_sidecar(marked, Sidecar(short_deals=(ShortDeal(first.start_s, 1, 2),)))
    driver.replay(marked).review.rename(1, "Zoë")
    driver.app.quit()
    assert result_json(judged(), "")["rounds"][0]["asks"] == [{"seat": None, "about": "cards"}]
    driver.replay(marked)
    for label in ("Answer 1 question", *clicks):
        driver.click(label)
        driver.step()
    driver.app.quit()
    assert not judged().open_asks


@pytest.mark.usefixtures("poster")
@pytest.mark.parametrize(
    "names", [("Ana", "Bo"), ("Poster", "Ana", "Bo"), ("Player 1", "Ana", "Bo")]
)
def test_a_false_seat_is_removed_for_judge_too_and_can_be_brought_back(
    driver, marked, judged, names
):
    write_sidecar(marked, Sidecar(names))
    review = driver.replay(marked).review
    review.edit(review.marking.corrected(Correction(1, 3, Verdict.FLAT)))
    before = review.result
    driver.press("p")
    driver.click("Not a player")
    driver.click("Undo")
    assert review.result == before
    driver.click("Not a player")
    driver.app.quit()
    result = judged()
    assert [(p.name, p.x) for p in result.players] == [
        (name, player.x) for name, player in zip(("Ana", "Bo"), before.players[1:], strict=True)
    ]
    assert result.rounds[0].outcomes[1].verdict is Verdict.FLAT
    driver.replay(marked)
    driver.press("p")
    driver.click("Bring removed seats back")
    driver.app.quit()
    assert [player.name for player in judged().players] == ["Player 1", "Ana", "Bo"]
    assert judged().rounds[0].outcomes[2].verdict is Verdict.FLAT
    assert read_sidecar(marked).false_seats == ()


def test_a_wrong_call_is_saved_as_a_game_that_the_benchmark_scores(driver, marked, home, capsys):
    scene = driver.replay(marked)
    scene.review.rename(1, "Zoë")
    driver.press("p")
    driver.click("Next round")
    driver.click("No lock")
    driver.click("The referee got this wrong")
    assert not (home / "wrong-calls").exists()
    driver.click("Save")
    driver.wait(lambda: "Saved" in driver.text)
    (folder,) = (home / "wrong-calls").iterdir()
    assert not any("Zo" in path.read_text() for path in folder.glob("*.json"))
    trace = (folder / f"{folder.name}.trace.jsonl").read_text().splitlines()
    assert len([json.loads(line) for line in trace]) > 30
    truth = json.loads(next(folder.glob("*.truth.json")).read_text())
    capsys.readouterr()
    main(["judge", str(folder / truth["video"]), "--json", *truth["options"]])
    tally = Tally()
    tally.add_game(truth, json.loads(capsys.readouterr().out))
    assert [tally.counts[kind] for kind in ("found", "right", "miscalled")] == [2, 1, 1]
    assert max(tally.errors_s) < 0.2
