"""Run the shipped encoder on every example, in batches, into DATA/states.npy."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import gelu, layer_norm, linear, pad, scaled_dot_product_attention

from referee.assets import shipped
from referee.hearing.encoder import ATTENTION_HEADS
from referee.hearing.spectrum import with_all_bands

STEP = 1 / 24
"""States are kept in 8 bits, in steps of this many standard deviations of their channel."""
_BATCH = 32


def with_neighbours(frames: Any) -> Any:
    padded = pad(frames, (0, 0, 1, 1))
    return torch.cat([padded[:, :-2], frames, padded[:, 2:]], -1)


class BatchEncoder:
    """As `referee.hearing.encoder.Encoder`."""

    def __init__(self) -> None:
        with np.load(shipped("models/ear_encoder.npz")) as stored:
            arrays = {name: torch.tensor(array) for name, array in stored.items()}
        self._places = arrays.pop("places")
        self._layers = {
            name: (
                (arrays[f"{name}.weight"] * arrays[f"{name}.scale"][:, None]).bfloat16(),
                arrays[f"{name}.bias"].bfloat16(),
            )
            for name in {key.rpartition(".")[0] for key in arrays}
        }

    def states(self, levels: Any) -> Any:
        """Of shape (examples, states, frames, channels)."""
        rows = torch.tensor(np.array([with_all_bands(each) for each in levels]))
        rows = gelu(self._dense("first", with_neighbours(rows)))
        frames = gelu(self._dense("second", with_neighbours(rows)[:, ::2])).float()
        states = [_normed(frames)]
        frames = frames + self._places
        for block in range(sum(name.endswith("ask") for name in self._layers)):
            asked = self._dense(f"{block}.ask", _normed(frames))
            asked = asked.unflatten(-1, (3, ATTENTION_HEADS, -1)).permute(2, 0, 3, 1, 4).float()
            mixed = scaled_dot_product_attention(*asked, scale=1.0).transpose(1, 2).flatten(2)
            frames = frames + self._dense(f"{block}.answer", mixed)
            wide = gelu(self._dense(f"{block}.widen", _normed(frames)))
            frames = frames + self._dense(f"{block}.narrow", wide)
            states.append(_normed(frames))
        return torch.stack(states, 1)

    def _dense(self, name: str, frames: Any) -> Any:
        return linear(frames.bfloat16(), *self._layers[name])


def _normed(frames: Any) -> Any:
    return layer_norm(frames, frames.shape[-1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    levels, encoder = np.load(data / "examples.npz")["levels"], BatchEncoder()
    some = encoder.states(levels[:: len(levels) // 500])
    mean, spread = some.mean((0, 2), keepdim=True)[0], some.std((0, 2), keepdim=True)[0]
    np.savez(data / "scales.npz", mean=mean[:, 0].numpy(), spread=spread[:, 0].numpy())
    shape = (len(levels), *some.shape[1:])
    kept = np.lib.format.open_memmap(data / "states.npy", "w+", np.int8, shape)
    for at in range(0, len(levels), _BATCH):
        steps = (encoder.states(levels[at : at + _BATCH]) - mean) / (spread * STEP)
        kept[at : at + _BATCH] = steps.round().clamp(-127, 127).to(torch.int8).numpy()


if __name__ == "__main__":
    main()
