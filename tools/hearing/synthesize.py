"""Have synthetic voices say "Bang!" and other words, into DATA/synthetic/VOICE/WORD.TAKE.wav."""

import argparse
import importlib
import json
import random
import subprocess
import wave
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

NEAR = (
    "bank hang back bad ban band gang rang sang bag bat bath bear bed bell bend big bin bring "
    "thing thanks dang man mine hand can damn and then ten van bye but buy been bone wrong long"
)
OTHERS = (
    "boom pow pew zap gotcha shoot fire yes no yeah wait what why who me you okay oh ah hey ha "
    "wow oops done again ready go stop left right thumb ring fist card point win lost mom dad "
    "please sorry hello one two three four five six seven eight nine look quick come nice good"
)
FOREIGN = {
    "fr": "bon bien ben banc dans quand non oui pain main bah bas gagné encore attends moi vingt",
    "nl": "ben dank lang bal bak dan kan man ja nee pang klaar wacht mijn hand eng denk pief",
}
BANG_SOUNDS = ("bˈæŋ", "bˈæŋ", "bˈaŋ", "bˈɑŋ", "bˈɛŋ", "bˈæːŋ", "bˈɑ̃ŋɡ", "bˈAŋ")
"""As it is said in English, Dutch and French, in Kokoro's alphabet."""
ESPEAK_VARIANTS = (
    "m1 m2 m3 m4 m5 m6 m7 f1 f2 f3 f4 f5 klatt klatt2 klatt3 klatt4 Alex Alicia Andrea Andy Annie "
    "anika aunty belinda benjamin boris david edward grandma grandpa linda max michel paul steph"
)
FLITE_VOICES = ("kal16", "awb", "rms", "slt")
KOKORO_RATE = 24_000

Say = Callable[[str, Path], None]


def words(chance: random.Random, bangs: int, others: int) -> Iterator[str]:
    yield from ["bang"] * bangs
    yield from chance.sample(NEAR.split(), others // 2)
    yield from chance.sample(OTHERS.split(), others - others // 2)


def espeak(language: str, variant: str, chance: random.Random, word: str, path: Path) -> None:
    manner = ["-s", str(chance.randint(110, 200)), "-p", str(chance.randint(40, 70))]
    _run("espeak-ng", "-v", f"{language}+{variant}", *manner, "-w", str(path), f"{word}!")


def flite(voice: str, chance: random.Random, word: str, path: Path) -> None:
    stretch = f"duration_stretch={chance.uniform(0.8, 1.3):.2f}"
    _run("flite", "-voice", voice, "--setf", stretch, "-t", f"{word}!", "-o", str(path))


class Kokoro:
    def __init__(self, folder: Path) -> None:
        self._network = _session(folder / "onnx/model.onnx")
        self._letters = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]

    def say(self, voice: Path, chance: random.Random, word: str, path: Path) -> None:
        sounds = chance.choice(BANG_SOUNDS) if word == "bang" else _sounds(word)
        codes = [self._letters[c] for c in sounds + chance.choice("!!.") if c in self._letters]
        given = {
            "input_ids": np.array([[0, *codes, 0]]),
            "style": np.fromfile(voice, np.float32).reshape(-1, 1, 256)[len(codes)],
            "speed": np.array([chance.uniform(0.9, 1.3)], np.float32),
        }
        _write(path, self._network.run(None, given)[0].ravel(), KOKORO_RATE)


class Piper:
    def __init__(self, model: Path) -> None:
        self._network = _session(model)
        self._about = json.loads(model.with_suffix(".onnx.json").read_bytes())

    def say(self, word: str, path: Path) -> None:
        letters = self._about["phoneme_id_map"]
        spaced = "^_" + "".join(f"{c}_" for c in f"{_sounds(word)}!" if c in letters) + "$"
        codes = [letters[c][0] for c in spaced]
        given = {
            "input": np.array([codes]),
            "input_lengths": np.array([len(codes)]),
            "scales": np.array([0.667, 1, 0.8], np.float32),
        }
        _write(path, self._network.run(None, given)[0].ravel(), self._about["audio"]["sample_rate"])


def voices(data: Path, chance: random.Random) -> Iterator[tuple[str, Say, list[str]]]:
    """Each voice's name, how to make it speak, and what it is to say."""
    for variant in ESPEAK_VARIANTS.split():
        language = chance.choice(["en-us", "en-gb", "en-gb-scotland"])
        say = partial(espeak, language, variant, chance)
        yield f"espeak-{variant}", say, [*words(chance, 3, 24)]
        for language, said in FOREIGN.items():
            say = partial(espeak, language, variant, chance)
            yield f"espeak-{variant}", say, ["bang", *chance.sample(said.split(), 5)]
    for voice in FLITE_VOICES:
        yield f"flite-{voice}", partial(flite, voice, chance), [*words(chance, 12, 70)]
    for model in sorted(data.glob("piper/**/*.onnx")):
        yield f"piper-{model.stem}", Piper(model).say, [*words(chance, 25, 40)]
    kokoro = Kokoro(data / "kokoro")
    for style in sorted(data.glob("kokoro/voices/*.bin")):
        yield f"kokoro-{style.stem}", partial(kokoro.say, style, chance), [*words(chance, 4, 7)]


def _sounds(word: str) -> str:
    return _run("espeak-ng", "-q", "--ipa", "-v", "en-us", word).strip()


def _run(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def _session(model: Path) -> Any:
    runtime = importlib.import_module("onnxruntime")
    options = runtime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return runtime.InferenceSession(model, options)


def _write(path: Path, samples: Any, rate: int) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((samples / np.abs(samples).max() * 30_000).astype("<i2").tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for name, say, said in voices(data, random.Random(0)):
        folder = data / "synthetic" / name
        folder.mkdir(parents=True, exist_ok=True)
        for take, word in enumerate(said, len(list(folder.iterdir()))):
            say(word, folder / f"{word}.{take}.wav")


if __name__ == "__main__":
    main()
