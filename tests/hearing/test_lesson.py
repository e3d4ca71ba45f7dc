import numpy as np
import pytest

from referee.errors import RefereeError
from referee.hearing.samples import RATE
from referee.hearing.voice import MOST_TAKES
from tests.hearing.speech import ANA, BO, in_a_row, lesson_of, say, takes
from tools.hearing import noises
from tools.hearing.measure import shouts_of


def test_only_the_repeated_word_counts_in_a_noisy_room():
    chance, (one, two, three) = np.random.default_rng(3), takes(ANA, "Pow")
    coughs = [noises.cough(chance)] * 4
    others = noises.clap(chance), say(ANA, "Me?"), say(BO, "Yes")
    lesson = lesson_of(in_a_row(one, *coughs, two, *others, three, noise_db=-38))
    voice = lesson.voice("Ana")
    assert lesson.takes == len(voice.takes) == 3
    assert [shout.player for shout in shouts_of(in_a_row(two), [voice])] == ["Ana"]


def test_a_word_of_two_syllables_is_one_take():
    assert len(lesson_of(in_a_row(*takes(BO, "Gotcha"))).voice("Bo").takes) == 3


def test_a_long_lesson_keeps_few_takes():
    assert len(lesson_of(in_a_row(*takes(BO, "Zap") * 3)).voice("Bo").takes) == MOST_TAKES


def test_two_different_words_teach_nothing():
    with pytest.raises(RefereeError, match=r"No shout was heard twice.*three times"):
        lesson_of(in_a_row(say(ANA, "Pow!"), say(ANA, "Shoot!"))).voice("Ana")


def test_a_word_that_is_repeated_in_the_background_teaches_nothing():
    far = in_a_row(*takes(BO, "Yes"), noise_db=-23)
    assert lesson_of(far[RATE // 2 :]).takes == 0


def test_claps_teach_nothing():
    lesson = lesson_of(in_a_row(*[noises.clap(np.random.default_rng(0))] * 3))
    with pytest.raises(RefereeError, match="No shout was heard, so"):
        lesson.voice("Ana")
    assert lesson.takes == 0
