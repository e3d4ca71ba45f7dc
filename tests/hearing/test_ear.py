import numpy as np
import pytest

from referee.game.shouts import SURE_SHOUT
from referee.hearing.ear import Ear
from referee.hearing.samples import RATE
from referee.ui import sound as cues
from tests.hearing.speech import ANA, BO, GAP_S, STRANGER, in_a_row, resampled, say, taught
from tools.hearing import acoustics, noises
from tools.hearing.measure import shouts_of


@pytest.fixture
def ana():
    return taught("Ana", ANA, "Pow")


@pytest.fixture
def both():
    return [taught("Ana", ANA, "Bang"), taught("Bo", BO, "Bang")]


def test_a_taught_shout_is_heard_once_surely_and_on_time(ana):
    (shout,) = shouts_of(in_a_row(say(ANA, "Pow!", 160)), [ana])
    assert (shout.player, shout.is_sure) == ("Ana", True)
    assert shout.time_s == pytest.approx(GAP_S, abs=0.1)


def test_players_with_one_word_are_told_apart_in_noise(both):
    sound = in_a_row(say(BO, "Bang!", 160), say(ANA, "Bang!", 160), noise_db=-34)
    assert [shout.player for shout in shouts_of(sound, both)] == ["Bo", "Ana"]


def test_a_shout_that_is_higher_hastier_and_echoed_is_still_its_owners(both):
    chance = np.random.default_rng(0)
    row = in_a_row(*(acoustics.shouted(say(who, "Bang!"), chance) for who in (ANA, BO)))
    sound = acoustics.echoed(row, chance, decay_s=0.4, direct_db=5)
    assert [shout.player for shout in shouts_of(sound, both)] == ["Ana", "Bo"]


def test_another_mouth_is_never_surely_the_only_taught_player(ana):
    sound = in_a_row(say(BO, "Pow!"), say(STRANGER, "Pow!"))
    assert not any(shout.is_sure for shout in shouts_of(sound, [ana]))


def test_one_voice_under_two_names_is_surely_neither(ana):
    (shout,) = shouts_of(in_a_row(say(ANA, "Pow!")), [ana, taught("Twin", ANA, "Pow")])
    assert shout.certainty <= 0.5


def test_a_players_other_words_are_no_shout(ana):
    words = [say(ANA, text) for text in ("Yes!", "Me!", "Look!", "I think that it is your turn")]
    assert shouts_of(in_a_row(*words), [ana]) == []


def test_an_untaught_bang_is_nobodys_and_never_sure():
    (shout,) = shouts_of(in_a_row(say(STRANGER, "Bang!"), say(STRANGER, "Shoot!")))
    assert shout.player is None
    assert 0.5 < shout.certainty < SURE_SHOUT


@pytest.mark.parametrize("pause_s", [0.02, 0.2])
def test_a_double_bang_is_heard(both, pause_s):
    bang = say(BO, "Bang!", 180)
    twice = np.concatenate([bang, np.zeros(round(pause_s * RATE)), bang])
    assert [shout.player for shout in shouts_of(in_a_row(twice), both)] in (["Bo"], ["Bo"] * 2)


def test_a_shout_that_fills_the_whole_sound_is_heard(ana):
    (shout,) = shouts_of(say(ANA, "Pow!"), [ana])
    assert 0 <= shout.time_s < 0.1


def test_voices_can_be_set_while_it_listens(ana):
    ear, sound = Ear(), in_a_row(say(ANA, "Pow!"))
    assert ear.feed(sound, 0) == []
    ear.voices = [ana]
    assert [shout.player for shout in ear.feed(sound, 60) + ear.finish()] == ["Ana"]


def test_no_shout_comes_from_before_until_s(ana):
    ear, sound, heard = Ear([ana]), in_a_row(*[say(ANA, "Pow!")] * 2), 0
    for at in range(0, len(sound), 500):
        promised_s = ear.until_s
        for shout in ear.feed(sound[at : at + 500], 3600 + at / RATE):
            assert shout.time_s >= promised_s
            heard += 1
        assert 3600 + (at + 500) / RATE - ear.until_s <= 0.82
    assert heard == 2


def test_the_referees_own_sounds_are_no_shout(ana, both):
    waves = [*map(cues._wave, cues.Cue), *map(cues._pluck, cues._PENTATONIC)]
    row = in_a_row(*(resampled(wave, cues.RATE) for wave in waves))
    for sound in (row, acoustics.echoed(row, np.random.default_rng(0), 0.5, 3)):
        assert shouts_of(sound, [ana, *both]) == []


def test_claps_and_coughs_are_no_bang():
    chance = np.random.default_rng(7)
    assert shouts_of(in_a_row(*(make(chance) for make in [noises.clap, noises.cough] * 4))) == []
