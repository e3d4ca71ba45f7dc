"""The window with its remote on, over hands that are written out."""

from dataclasses import replace

from referee.engine.flow.base import Phase
from referee.game.lock import Reading
from referee.game.pose import Pair
from referee.ruling.observations import Flip
from referee.ui.game.night import NightScene
from tests.engine.room import Room


def seated(driver, **choices):
    room = Room(**choices)
    room.host = driver.open(NightScene(driver.app, room.night, room)).host
    room.on_step, driver.frame_s = driver.step, 0.1
    driver.app.phones.open_remote()
    room.wait(0.2)
    return room


def race(room):
    room.palms(*room.posts)
    room.wait_for(Phase.RACE)
    room.change(*room.posts, open_since_s=None)
    room.wait(2)


def lock(room, post, target=None, *, is_doubtful=False, hidden_s=None, **details):
    left, right = map(Reading.of, target or room.view.round.target)
    left = replace(left, open=(0.5, *left.open[1:])) if is_doubtful else left
    from_s = hidden_s and room.now_s - hidden_s
    flip = Flip(room.now_s, Pair(left, right), from_s=from_s, **details)
    room.change(post, flips=(*room.posts[post].flips, flip), turned=True)
    room.wait(0.1)
