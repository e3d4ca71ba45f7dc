"""Train the heads on DATA's examples and their states, into models/ear_heads.npz."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.functional import (
    binary_cross_entropy_with_logits,
    cross_entropy,
    dropout,
    gelu,
    layer_norm,
    normalize,
    one_hot,
    pad,
)

from referee.assets import shipped
from referee.hearing.impression import KINDS, SPEAKER_SIZE, TRUNK_DEPTH
from referee.hearing.warping import BEND_COST, FURTHEST
from tools.hearing.corpus import NEW_WORDS
from tools.hearing.examples import NO_WORD, TALK
from tools.hearing.states import STEP, with_neighbours
from tools.hearing.whisper import packed

_WIDTH, _SOUND_SIZE = 192, 32
_LEVEL_GAIN = 4
"""It brings the spectrum to about the spread of the states."""
_SPEAKERS, _WORDS, _SYLLABLES, _TALKS, _NOISES = 16, 2, 12, 8, 4
"""A batch has two examples each of so many words by so many speakers, and of so many syllables
from talk. Then come single ones of talk and noise."""
_PAIRS = _SPEAKERS * _WORDS + _SYLLABLES


class Heads:
    """As `referee.hearing.impression.Network`, after its encoder."""

    def __init__(self, inputs: int) -> None:
        sizes = {"sounds": (_WIDTH, _SOUND_SIZE), "spoken": (_WIDTH, 1)}
        sizes |= {"kind": (2 * _WIDTH, len(KINDS)), "speaker": (2 * _WIDTH, SPEAKER_SIZE)}
        for trunk in ("what", "who"):
            sizes[trunk] = inputs, _WIDTH
            sizes |= {f"{trunk}{step}": (3 * _WIDTH, _WIDTH) for step in range(TRUNK_DEPTH)}
        self.layers = nn.ModuleDict({name: nn.Linear(*size) for name, size in sizes.items()})

    def __call__(self, inputs: Any) -> tuple[Any, Any, Any, Any]:
        with torch.autocast("cpu", torch.bfloat16):
            what, who = self._trunk("what", inputs).float(), self._trunk("who", inputs).float()
        spoken = self.layers["spoken"](what)[..., 0]
        return (
            normalize(self.layers["sounds"](what), dim=-1),
            spoken,
            self.layers["kind"](dropout(_pooled(what, spoken), 0.1)),
            normalize(self.layers["speaker"](dropout(_pooled(who, spoken), 0.1))),
        )

    def _trunk(self, name: str, inputs: Any) -> Any:
        frames = gelu(self.layers[name](inputs))
        for step in range(TRUNK_DEPTH):
            around = with_neighbours(layer_norm(frames, (_WIDTH,)))
            frames = frames + gelu(self.layers[f"{name}{step}"](around))
        return layer_norm(frames, (_WIDTH,))


def _pooled(frames: Any, spoken: Any) -> Any:
    weights = normalize(spoken.detach().sigmoid() + 0.01, p=1)[..., None]
    mean = (weights * frames).sum(1)
    return torch.cat([mean, ((weights * frames**2).sum(1) - mean**2).clamp(1e-4).sqrt()], 1)


def warped(sounds: Any, spoken: Any, others: Any) -> Any:
    """As `referee.hearing.warping.found_in`, of each of `sounds` in each of `others`."""
    frames = torch.arange(sounds.shape[1])
    far = (frames[:, None] - frames).abs() > FURTHEST
    weights = normalize(spoken + 1e-3, p=1).T[..., None, None]
    with torch.no_grad():
        alike = torch.einsum("aic,bjc->iabj", sounds, others)
        totals, moves = torch.zeros(alike.shape[1:]), []
        for row, weight, is_far in zip(alike, weights, far, strict=True):
            wide, cost = pad(totals, (2, 0), value=-9.0), BEND_COST * weight
            stay, step, skip = totals - cost, wide[..., 1:-1], wide[..., :-2] - cost
            best = torch.maximum(stay, step)
            moves.append(torch.where(skip > best, 2, (step >= stay).to(torch.int8)))
            totals = torch.maximum(best, skip) + weight * row - 9.0 * is_far
        best, at = totals.max(-1, keepdim=True)
        path = []
        for move in reversed(moves):
            path.append(at)
            at = (at - move.gather(-1, at)).clamp(0)
    places = torch.stack(path[::-1])[..., 0] + len(frames) * torch.arange(len(others))
    met = others.flatten(0, 1).index_select(0, places.transpose(0, 1).flatten())
    weighted = (sounds * weights[..., 0, 0].T[..., None])[:, :, None]
    along = (met.view(*sounds.shape[:2], len(others), -1) * weighted).sum((1, 3))
    return best[..., 0] + along - along.detach()


def batches(speakers: Any, words: Any, chance: np.random.Generator) -> Iterator[list[int]]:
    """First one of each pair, then the other, then talk and noises."""
    said: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, (speaker, word) in enumerate(zip(speakers, words, strict=True)):
        said["" if word.startswith("(") else speaker][word].append(index)
    neither = said.pop("")
    syllables = [group for word, group in neither.items() if word not in (TALK, NO_WORD)]
    names = list(said)
    sizes = np.array([sum(map(len, said[name].values())) for name in names]) ** 0.8
    throats = np.array([name.rpartition("*")[2] for name in names])
    while True:
        odds = sizes * np.where(throats == chance.choice(throats), 1, 0.2)
        picked = [syllables[i] for i in chance.integers(len(syllables), size=_SYLLABLES)]
        for speaker in chance.choice(len(names), _SPEAKERS, replace=False, p=odds / odds.sum()):
            groups = list(said[names[speaker]].values())
            counts = np.array([len(group) for group in groups])
            shares = counts**0.7 / (counts**0.7).sum()
            picked += [groups[word] for word in chance.choice(len(groups), _WORDS, p=shares)]
        pairs = [chance.choice(group, 2, replace=len(group) < 2) for group in picked]
        yield [
            *np.transpose(pairs).ravel(),
            *(neither[TALK][i] for i in chance.integers(len(neither[TALK]), size=_TALKS)),
            *(neither[NO_WORD][i] for i in chance.integers(len(neither[NO_WORD]), size=_NOISES)),
        ]


def _word_loss(sounds: Any, spoken: Any, words: Any, is_new: Any) -> Any:
    """The same word, by anyone, is to be nearer than any other, and than a fixed bar."""
    kept = (~is_new[: 2 * _PAIRS + _TALKS]).nonzero()[:, 0]
    first, rest = kept[kept < _PAIRS], kept[kept >= _PAIRS]
    there = warped(sounds[first], spoken[first], sounds[rest])
    back = warped(sounds[rest], spoken[rest], sounds[first])
    logits = 8 * (there + back.T)
    same = words[first, None] == words[rest]
    others = pad(logits.masked_fill(same, -99), (0, 1), value=16 * 0.5).logsumexp(1, keepdim=True)
    weights = normalize(same + 2 * torch.eye(*same.shape), p=1)
    return (weights * nn.functional.softplus(others - logits)).sum(1).mean()


def train(data: Path, steps: int) -> Heads:
    torch.manual_seed(0)
    examples, states = dict(np.load(data / "examples.npz")), np.load(data / "states.npy", "r")
    speakers, words = examples["speakers"], examples["words"]
    speaker_ids, word_ids = (torch.tensor(np.unique_inverse(a)[1]) for a in (speakers, words))
    is_new = torch.tensor(np.isin(words, NEW_WORDS))
    kinds = np.select([words == "bang", words == NO_WORD, words == TALK], [0, 3, 2], 1)
    levels = torch.tensor(examples["levels"]).reshape(len(words), states.shape[2], -1)
    heads = Heads(states.shape[1] * states.shape[3] + levels.shape[2])
    centres = nn.Parameter(0.03 * torch.randn(int(speaker_ids.max()) + 1, SPEAKER_SIZE))
    optimiser = torch.optim.AdamW(
        [*heads.layers.parameters(), centres], weight_decay=0.1, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, steps, pct_start=0.1)
    named = [place for place in range(2 * _PAIRS) if place % _PAIRS >= _SYLLABLES]
    running = torch.zeros(4)
    for step, batch in enumerate(batches(speakers, words, np.random.default_rng(0)), 1):
        known = torch.tensor(states[batch]).transpose(1, 2).flatten(2).bfloat16() * STEP
        inputs = torch.cat([known, _LEVEL_GAIN * levels[batch].bfloat16()], -1)
        inputs = inputs * dropout(torch.ones_like(inputs[:, :1]), 0.15)
        sounds, spoken, kind, speaker = heads(inputs)
        whose = speaker_ids[batch][named]
        nearness = speaker[named] @ normalize(centres).T
        losses = torch.stack(
            [
                2 * _word_loss(sounds, spoken.detach().sigmoid(), word_ids[batch], is_new[batch]),
                2
                * binary_cross_entropy_with_logits(spoken, torch.tensor(examples["spoken"][batch])),
                2 * cross_entropy(kind, torch.tensor(kinds[batch]), label_smoothing=0.002),
                cross_entropy(16 * (nearness - 0.1 * one_hot(whose, len(centres))), whose) / 2,
            ]
        )
        optimiser.zero_grad()
        losses.sum().backward()
        nn.utils.clip_grad_norm_(heads.layers.parameters(), 3)
        optimiser.step()
        running += losses.detach() / 200
        if step % 200 == 0:
            print(step, "word, spoken, kind, speaker:", running.numpy().round(3), flush=True)
            running.zero_()
        if step == steps:
            break
        schedule.step()
    return heads


def export(heads: Heads, data: Path, path: Path) -> None:
    scales = np.load(data / "scales.npz")
    extra = heads.layers["what"].in_features - scales["mean"].size
    arrays = {
        "mean": np.append(scales["mean"], np.zeros(extra)).astype(np.float32),
        "gain": np.append(1 / scales["spread"], np.full(extra, _LEVEL_GAIN)).astype(np.float32),
        "limit": np.array(127 * STEP, np.float32),
    }
    for name, layer in heads.layers.items():
        arrays |= packed(name, layer.weight.detach().numpy(), layer.bias.detach().numpy())
    np.savez_compressed(path, allow_pickle=False, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--steps", type=int, default=4000)
    parser.add_argument("--out", type=Path, default=shipped("models/ear_heads.npz"))
    options = parser.parse_args()
    export(train(options.data, options.steps), options.data, options.out)


if __name__ == "__main__":
    main()
