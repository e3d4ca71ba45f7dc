"""Cut the first blocks out of whisper-tiny's encoder, and store them with 8 bits a weight."""

import argparse
import importlib
from pathlib import Path
from typing import Any

import numpy as np

from referee.assets import shipped
from referee.hearing.encoder import ATTENTION_HEADS
from referee.hearing.onsets import AFTER, BEFORE

Arrays = dict[str, Any]


def packed(name: str, weight: Any, bias: Any) -> Arrays:
    """A layer as `Dense` reads it. A convolution's weight is (outputs, inputs, 3)."""
    flat = weight.swapaxes(1, -1).reshape(len(weight), -1)
    scale = np.abs(flat).max(axis=1) / 127 + 1e-12
    return {
        f"{name}.weight": np.round(flat / scale[:, None]).astype(np.int8),
        f"{name}.scale": scale.astype(np.float32),
        f"{name}.bias": bias.astype(np.float32),
    }


def _block(whole: Arrays, number: int) -> Arrays:
    def layer(name: str) -> tuple[Any, Any]:
        weight = whole[f"layers.{number}.{name}.weight"]
        return weight, whole.get(f"layers.{number}.{name}.bias", np.zeros(len(weight)))

    def after_norm(norm: str, weight: Any, bias: Any) -> tuple[Any, Any]:
        gain, shift = layer(norm)
        return weight * gain, bias + weight @ shift

    query, key, value = (layer(f"self_attn.{part}_proj") for part in "qkv")
    scale = (len(query[0]) / ATTENTION_HEADS) ** -0.5
    asked = (np.concatenate([query[i] * scale, key[i], value[i]]) for i in range(2))
    return (
        packed(f"{number}.ask", *after_norm("self_attn_layer_norm", *asked))
        | packed(f"{number}.answer", *layer("self_attn.out_proj"))
        | packed(f"{number}.widen", *after_norm("final_layer_norm", *layer("fc1")))
        | packed(f"{number}.narrow", *layer("fc2"))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--blocks", type=int, default=2)
    options = parser.parse_args()
    load = importlib.import_module("safetensors.numpy").load_file
    stored = load(options.data / "whisper-tiny/model.safetensors")
    whole = {name.removeprefix("model.encoder."): array for name, array in stored.items()}
    arrays = {"places": whole["embed_positions.weight"][: (BEFORE + AFTER) // 2]}
    arrays |= packed("first", whole["conv1.weight"], whole["conv1.bias"])
    arrays |= packed("second", whole["conv2.weight"], whole["conv2.bias"])
    for number in range(options.blocks):
        arrays |= _block(whole, number)
    np.savez_compressed(shipped("models/ear_encoder.npz"), **arrays)


if __name__ == "__main__":
    main()
