"""Train the finger model from the committed readings: `python -m tools.train.fit`."""

import argparse
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np
from numpy.typing import NDArray

from referee.assets import shipped
from referee.vision.fingers import (
    WEIGHTS,
    FingerModel,
    Floats,
    Network,
    distances,
    probability,
    shape_say,
    with_traits,
)
from tools.train.readings import UNKNOWN, Mask, Readings

STEPS = 4500
_SHAPE_UNITS, _APPEARANCE_UNITS = 16, 48
_BATCH = 128
_RATE, _DECAY = 0.01, 0.1
_MOMENTUM, _MEMORY = 0.9, 0.99  # Adam's two averages
_PRESENT, _CLEARLY_PRESENT = 0.3, 0.8
_TRAIT_SCALE = 0.5
_NOISE = 0.1
_FITS = 3
_PAIRS = 0.6  # how often a pair is drawn, where real hands have 0.5
# A drooping open finger, seen aslant, looks much like a real one that is half folded. So the
# pairs count in full only for the thumb.
_PAIR_WEIGHTS = (1, 0.3, 0.3, 0.3, 0.3)


@dataclass(frozen=True, eq=False)
class _Lesson:
    inputs: Floats
    readings: Readings
    chances: NDArray[np.float64]
    """How often each row is drawn."""
    said: Floats | float = 0
    """The log-odds that the network's own are added to, by finger and row."""
    weights: Floats | float = 1
    """How much an error counts, by finger and row."""


def train(readings: Readings, seed: int = 0, steps: int = STEPS) -> FingerModel:
    rng = np.random.default_rng(seed)
    readings = readings[readings.presence > _PRESENT]
    # The labels leave open a thumb that rests along a fist, but by the rules it is folded.
    readings = replace(readings, pose=np.where(readings.pose == "?0000", "00000", readings.pose))
    singles, pairs = readings[~readings.is_pair], readings[readings.is_pair]
    # From landmarks that miss a finger, the first network would only learn to guess.
    sound = singles[singles.is_real | _landmarks_fit(singles)]
    lesson = _Lesson(distances(sound.points), sound, _chances(sound, rendered=0.3))
    shape = _fit(rng, lesson, _SHAPE_UNITS, steps // 2)
    lesson = _appearance_lesson(singles, pairs, shape)
    networks = [_fit(rng, lesson, _APPEARANCE_UNITS, steps) for _ in range(_FITS)]
    return FingerModel(shape, _mean(networks))


def _appearance_lesson(singles: Readings, pairs: Readings, shape: Network) -> _Lesson:
    readings = singles + pairs
    spans, is_pair = distances(readings.points), readings.is_pair[:, None]
    chances = np.append(
        _chances(singles, rendered=0.5) * _stress(singles), np.full(len(pairs), _PAIRS / len(pairs))
    )
    # In pairs, sure landmarks are often wrong. The sum of both networks must learn to doubt them.
    said = shape_say(shape(spans)) * is_pair
    weights = np.where(is_pair, np.reshape(_PAIR_WEIGHTS, (5, 1, 1)), 1).astype(np.float32)
    return _Lesson(with_traits(spans, readings.traits), readings, chances, said, weights)


def _mean(networks: Sequence[Network]) -> Network:
    """One network whose log-odds are the mean of theirs. It owes less to chance than any one."""
    return Network(
        hidden=np.concatenate([network.hidden for network in networks], axis=2),
        hidden_bias=np.concatenate([network.hidden_bias for network in networks], axis=2),
        output=np.concatenate([network.output for network in networks], axis=1) / len(networks),
        output_bias=np.mean([network.output_bias for network in networks], axis=0),
        direct=np.mean([network.direct for network in networks], axis=0),
    )


def _stress(readings: Readings) -> NDArray[np.int_]:
    """How much more often to draw the rendered palms that MediaPipe gets wrong.

    Stressing such backs as well would risk open fingers being seen in half-folded real ones.
    """
    _, index, middle, ring, little = (readings.labels == 1).T
    lone_ring = ring & ~little & ~(index & middle)
    misread = ~_landmarks_fit(readings) & (readings.presence > _CLEARLY_PRESENT)
    palm = ~readings.is_real & (readings.face == "palm")
    return np.where(palm, (1 + lone_ring) * (1 + 3 * misread), 1)


def _landmarks_fit(readings: Readings) -> Mask:
    """Whether just the open fingers have their tips further out than their middle joints."""
    reach = np.linalg.norm(readings.points - readings.points[:, :1], axis=-1)
    stretched = reach[:, 8::4] > 1.08 * reach[:, 6::4]
    return np.asarray((stretched == readings.labels[:, 1:]).all(axis=1))


def _chances(readings: Readings, rendered: float) -> NDArray[np.float64]:
    """How often each row is drawn, given the renders' share. Small sources get a leg up."""
    _, source, sizes = np.unique(readings.source, return_inverse=True, return_counts=True)
    real = readings.is_real / np.sqrt(sizes[source])
    return np.where(readings.is_real, (1 - rendered) * real / real.sum(), rendered / sizes[source])


def _fit(rng: np.random.Generator, lesson: _Lesson, units: int, steps: int) -> Network:
    """Minimise the log loss by AdamW, with a rate that falls to zero."""
    readings, chances = lesson.readings, lesson.chances
    mean, scale = _scaling(lesson.inputs, readings.traits.shape[1])
    inputs, labels = (lesson.inputs - mean) * scale, readings.labels.T[..., None]
    said = np.broadcast_to(np.float32(lesson.said), labels.shape)
    weights = (labels != UNKNOWN) * np.float32(lesson.weights) / np.float32(_BATCH)
    layers = _first_layers(rng, inputs.shape[-1], units)
    momenta, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    batches = rng.choice(len(readings), (steps, _BATCH), p=chances / chances.sum())
    for step, rows in enumerate(batches, 1):
        noise = _NOISE * rng.standard_normal((_BATCH, inputs.shape[-1]), np.float32)
        network, batch = Network(*layers), inputs[:, rows] + noise
        error = (probability(network(batch) + said[:, rows]) - labels[:, rows]) * weights[:, rows]
        gradients = _gradients(network, batch, error)
        rate = _RATE * (1 - step / steps)
        for layer, gradient, momentum, square in zip(
            layers, gradients, momenta, squares, strict=True
        ):
            momentum += (1 - _MOMENTUM) * (gradient - momentum)
            square += (1 - _MEMORY) * (gradient**2 - square)
            spread = np.sqrt(square / (1 - _MEMORY**step)) + 1e-8
            layer -= rate * (momentum / spread + _DECAY * layer)
    return _for_raw_inputs(Network(*layers), mean, scale)


def _scaling(inputs: Floats, traits: int) -> tuple[Floats, Floats]:
    """Standardise the distances. Later traits count for less, as they hold more noise."""
    scale = 1 / inputs.std(axis=1, keepdims=True)
    if inputs.shape[-1] > traits:
        scale[..., -traits:] *= _TRAIT_SCALE * (30 / (np.arange(traits) + 3)) ** 0.45
    return inputs.mean(axis=1, keepdims=True), scale


def _first_layers(rng: np.random.Generator, features: int, units: int) -> list[Floats]:
    def layer(rows: int, columns: int, spread: float = 0) -> Floats:
        return rng.normal(0, spread, (5, rows, columns)).astype(np.float32)

    hidden, output = layer(features, units, features**-0.5), layer(units, 1, units**-0.5)
    return [hidden, layer(1, units), output, layer(1, 1), layer(features, 1)]


def _gradients(network: Network, inputs: Floats, error: Floats) -> list[Floats]:
    hidden = network.activations(inputs)
    blame = error @ network.output.mT * (hidden > 0)
    return [
        inputs.mT @ blame,
        blame.sum(axis=1, keepdims=True),
        hidden.mT @ error,
        error.sum(axis=1, keepdims=True),
        inputs.mT @ error,
    ]


def _for_raw_inputs(network: Network, mean: Floats, scale: Floats) -> Network:
    """Fold the scaling of the inputs into the weights."""
    hidden, direct = network.hidden * scale.mT, network.direct * scale.mT
    return replace(
        network,
        hidden=hidden,
        hidden_bias=network.hidden_bias - mean @ hidden,
        direct=direct,
        output_bias=network.output_bias - mean @ direct,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    model = asdict(train(Readings.load(), parser.parse_args().seed))
    layers = {f"{name}.{part}": model[name][part] for name in model for part in model[name]}
    np.savez_compressed(shipped(WEIGHTS), **layers)
    print(f"Wrote {WEIGHTS}.")


if __name__ == "__main__":
    main()
