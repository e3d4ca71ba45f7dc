"""Renaming, merging, exporting and forgetting."""

import json
import re
from dataclasses import replace

import pytest
from filelock import FileLock

from referee.cli.main import main
from referee.club.club import Club
from referee.club.regulars import choose_look, suggested
from referee.club.tournament import draw
from referee.game.events import Plan
from referee.game.pose import Finger, Side
from referee.game.rules import Rules
from referee.game.shouts import Heard, Shout
from referee.observe.profile import OwnHands, Profile
from referee.records import index, log
from referee.records.history import History
from referee.records.ledger import unfinished_games
from referee.records.log import Log
from referee.records.plan import Mode, PracticePlan
from referee.records.profiles import load_profile, profile_text, save_profile
from referee.records.settings import Settings, load_settings, save_settings
from referee.records.sidecar import Sidecar, read_sidecar, write_sidecar
from referee.records.tournaments import add_to_tournament
from referee.records.writer import finish_writing
from tools.pupil import Pupil, coach_for
from tools.regulars import Rival, play, store

ZOE, BO, CY = Rival("Zoë Quill", 0.4), Rival("Bo", 0.5), Rival("Cy", 0.6)
STIFF = OwnHands(frozenset({(Side.LEFT, Finger.RING)}))


@pytest.fixture
def played(home, monkeypatch):
    monkeypatch.setattr(index, "WORTH_KEEPING_BYTES", 1)
    store(play([ZOE, BO, CY], 1), play([BO, replace(ZOE, name="ZOË QUILL")], 2), play([BO, CY], 3))
    history = History(Log())
    for plan in (
        PracticePlan(ZOE.name),
        PracticePlan("Bo", Mode.SPRINT, sprint_s=30, ghost=ZOE.name),
    ):
        Pupil().play(coach_for(history, plan))
    practice = PracticePlan(ZOE.name, ghost=ZOE.name)
    starts_s = {ZOE.name: 2.0, "Bo": 1.0}
    save_settings(Settings(names=(ZOE.name, "Bo"), head_starts_s=starts_s, practice=practice))
    save_profile(Profile("kitchen", players={ZOE.name: STIFF, "Bo": STIFF}))
    finish_writing()


def players(*arguments, status=0):
    assert main(["players", *map(str, arguments)]) == status


def games_by_name():
    return {regular.name: regular.games for regular in Club(Log()).regulars}


def test_a_new_name_takes_everything_along_and_frees_the_old_one(played, stats):
    before = Log().path.read_bytes()
    players("rename", "zoë quill", "Zed")
    assert Log().path.read_bytes().startswith(before)
    store(play([ZOE, CY], 4))
    assert games_by_name() == {"Zed": 2, "Bo": 3, "Cy": 3, "Zoë Quill": 1}
    assert [player["name"] for player in stats()["players"]] == ["Zed", "Bo"]
    settings = load_settings()[0]
    assert (settings.names, settings.head_starts_s["Zed"]) == (("Zed", "Bo"), 2)
    assert set(load_profile("kitchen").players) == {"Zed", "Bo"}


def test_merged_players_share_one_record(played, stats):
    players("merge", "Cy", ZOE.name)
    games = {entry["name"].casefold(): entry["games"] for entry in stats()["standings"]}
    assert games == {"zoë quill": 3, "bo": 3}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("rename", "Nobody", "X"), "no player"),
        (("rename", "Cy", "bo"), "merge"),
        (("rename", "Cy", " "), "Type one"),
        (("rename", "Cy", "Player 2"), "Type one"),
        (("merge", "Cy", "CY"), "two players"),
        (("forget", "Cy"), "--yes"),
    ],
)
def test_what_cannot_be_done_is_explained_and_changes_nothing(played, capsys, arguments, cause):
    before = Log().path.read_bytes()
    players(*arguments, status=2)
    assert cause in capsys.readouterr().err
    assert Log().path.read_bytes() == before


def test_an_export_has_only_that_player(played, tmp_path):
    players("export", "Cy", out := tmp_path / "cy.csv")
    _header, *rows = out.read_text(encoding="utf-8-sig").splitlines()
    assert [row.split(",")[0] for row in rows] == ["Cy"] * 20
    players("export", "Cy", Log().path, status=2)


def test_forgetting_leaves_no_trace_and_the_others_whole(played, home, stats):
    add_to_tournament(Log(), draw([ZOE.name, "Bo", "Cy"], Rules(), Plan()))
    choose_look(Log(), ZOE.name, 7)
    players("rename", ZOE.name, "Zed Quill")
    (video := home / "replays/ab/game.mp4").parent.mkdir(parents=True)
    profile = profile_text(Profile(players={ZOE.name: STIFF}))
    heard = Heard((Shout(1, ZOE.name, 1),), taught=(ZOE.name,))
    write_sidecar(video, Sidecar(names=("Bo", ZOE.name), profile_toml=profile, heard=heard))
    for name in ("replays/ab/game.report.html", "replays/ab/game.round1.mp4", "fault.txt"):
        (home / name).write_text("<p>Zo&euml; Quill</p>", encoding="utf-8")
    (home / "settings.damaged.json").write_text(json.dumps([ZOE.name])[:-1], encoding="utf-8")
    with Log().path.open("ab") as file:
        file.write(b'{"format":1,"kind":"practice.attempt","player":"Zed Quill","mo\n')
    before = stats()

    players("forget", "Zed Quill", "--yes")
    after = stats()
    files = [path for path in home.rglob("*") if path.is_file()]
    assert [path for path in files if re.search(b"(?i)quill", path.read_bytes())] == []
    (stand_in,) = set(re.findall(r"\(anonymous \w+\)", json.dumps(after)))
    expected = json.loads(json.dumps(before).replace("Zed Quill", stand_in))
    assert after["games"] == expected["games"]
    for key in ("standings", "players", "at_table"):
        assert after[key] == [entry for entry in expected[key] if entry["name"] != stand_in]
    assert set(games_by_name()) == {"Bo", "Cy"}
    assert Club(Log()).tournament.due[0].names == (stand_in, "Bo", "Cy")
    assert load_settings()[0].head_starts_s == {"Bo": 1}
    assert read_sidecar(video).names == ("Bo", "Player 2")
    assert read_sidecar(video).heard.shouts[0].player == "Player 2"


def test_someone_who_took_an_old_name_is_not_forgotten_with_its_first_owner(played):
    players("rename", "Cy", "Cyril")
    store(play([CY, BO], 4))
    players("forget", "Cyril", "--yes")
    assert games_by_name()["Cy"] == 1


def test_a_log_that_is_held_is_left_whole(played, monkeypatch, capsys):
    monkeypatch.setattr(log, "_LOCK_WAIT_S", 0.01)
    before = Log().path.read_bytes()
    with FileLock(f"{Log().path}.lock"):
        players("forget", "Cy", "--yes", status=2)
    assert "another program" in capsys.readouterr().err
    assert Log().path.read_bytes() == before


def test_suggestions_follow_what_is_typed(played):
    def names(typed, *taken):
        return {regular.name for regular in suggested(Club(Log()).regulars, typed, taken)}

    assert names("", "bo") == {ZOE.name, "Cy"}
    assert names("qu") == {ZOE.name}
    assert names("Bo") == {ZOE.name, "Cy"}
    assert names("Xavier") == set()


def test_naming_player_1_takes_their_practice_but_no_seat_without_a_name():
    store(play([replace(BO, name="Player 1"), CY], 1))
    Pupil().play(coach_for(History(Log()), PracticePlan()))
    players("rename", "Player 1", "Ana")
    assert (games_by_name()["Ana"], Club(Log()).regular("Ana").attempts) == (0, 5)
    players("forget", "Ana", "--yes")
    assert games_by_name() == {"Player 1": 1, "Cy": 1}


def test_someone_who_never_played_can_be_forgotten_too():
    add_to_tournament(Log(), draw(["Zed", "Bo"], Rules(), Plan()))
    store(replace(play([Rival("Yan"), BO], 1), events=()))
    for name in ("Zed", "yan"):
        players("forget", name, "--yes")
    assert not re.search(b"Zed|Yan", Log().path.read_bytes())
    players("forget", "Zed", "--yes", status=2)


def test_an_unfinished_game_goes_on_under_the_new_name():
    game = play([BO, CY], 1)
    store(replace(game, events=game.events[:8]))
    players("rename", "Bo", "Bob")
    ((resumed, game_log),) = unfinished_games(Log())
    game_log.store(resumed)
    assert [player.name for player in resumed.players] == ["Bob", "Cy"]
    assert games_by_name() == {"Bob": 1, "Cy": 1}
