"""Give the trained heads their last step, to the speech sounds that a taught word is found by.

What training matched words by serves its few words better than new ones. So the frames below it,
and Whisper's own, are only turned onto their main axes and evened out.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np

from referee.assets import shipped
from referee.hearing.impression import HEADS, SOUND_SIZE, Network
from tools.hearing.whisper import Arrays, packed

_EXAMPLES = 2000


def whitening(name: str, frames: Any, power: float) -> Arrays:
    """At a `power` of 0.5 all axes get the same spread; at less, the faint ones count for less."""
    variances, axes = np.linalg.eigh(np.cov(frames.T))
    weight = (axes * np.maximum(variances, 1e-9) ** -power).T[-SOUND_SIZE // 2 :]
    return packed(name, weight, -weight @ frames.mean(axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    examples, network = dict(np.load(parser.parse_args().data / "examples.npz")), Network()
    plain, learned = [], []
    for index in np.random.default_rng(0).choice(len(examples["levels"]), _EXAMPLES):
        whisper, what, _ = network.frames(examples["levels"][index].astype(np.float32))
        is_spoken = examples["spoken"][index] > 0
        plain.append(whisper[is_spoken])
        learned.append(what[is_spoken])
    heads = dict(np.load(shipped(HEADS)))
    heads |= whitening("plain", np.vstack(plain), 0.25)
    heads |= whitening("learned", np.vstack(learned), 0.5)
    kept = {name: array for name, array in heads.items() if not name.startswith("sounds.")}
    np.savez_compressed(shipped(HEADS), **kept)


if __name__ == "__main__":
    main()
