"""The programs that speak. Text reaches them on standard input alone, and never as markup."""

import os
import re
import shutil
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path

_PATIENCE_S = 30
_ESPEAK_VOICES = {"en": "en-gb", "fr": "fr", "nl": "nl"}
_MAC_FAVOURITES = ("Daniel", "Samantha", "Thomas", "Xander", "Ellen")
"""Many of the others are novelties, such as bells."""
_MAC_VOICE = re.compile(r"^(.+?)\s+([a-z]{2})[_-]\w+\s+#", re.MULTILINE)
_SAPI = (
    "$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Speech;"
    "$s = New-Object System.Speech.Synthesis.SpeechSynthesizer;"
    "$v = $s.GetInstalledVoices() | Where-Object { $_.Enabled -and"
    " $_.VoiceInfo.Culture.TwoLetterISOLanguageName -eq $env:REFEREE_SPEAKS };"
    "$s.SelectVoice(@($v)[0].VoiceInfo.Name);"
    "$r = New-Object IO.StreamReader([Console]::OpenStandardInput(), [Text.Encoding]::UTF8);"
    "for ($n = 0; $null -ne ($line = $r.ReadLine()); $n++) {"
    " $s.SetOutputToWaveFile((Join-Path $env:REFEREE_SPEECH ([string]$n + '.wav')));"
    " $s.Speak([string]$line) };"
    "$s.Dispose()"
)


class SpeechError(Exception):
    pass


class Engine(ABC):
    """For one language."""

    def __init__(self, program: str, voice: str) -> None:
        self.program, self.voice = program, voice

    @abstractmethod
    def write(self, texts: Sequence[str], folder: Path) -> None:
        """One line each, as 0.wav, 1.wav and so on. Raises SpeechError."""


class Espeak(Engine):
    def write(self, texts: Sequence[str], folder: Path) -> None:
        for number, text in enumerate(texts):
            options = "-v", self.voice, "-b", "1", "-w", str(folder / f"{number}.wav"), "--stdin"
            _run([self.program, *options], text)


class Say(Engine):
    def write(self, texts: Sequence[str], folder: Path) -> None:
        for number, text in enumerate(texts):
            output = "-o", str(folder / f"{number}.wav"), "--data-format=LEI16@22050"
            _run([self.program, "-v", self.voice, *output, "-f", "-"], text)


class Sapi(Engine):
    def write(self, texts: Sequence[str], folder: Path) -> None:
        values = {"REFEREE_SPEAKS": self.voice, "REFEREE_SPEECH": str(folder)}
        command = [self.program, "-NoProfile", "-NonInteractive", "-Command", _SAPI]
        _run(command, "".join(f"{text}\n" for text in texts), values)


def find_engine(language: str) -> Engine | None:
    """The system's own if it has a voice of this language, and else eSpeak. It can take seconds."""
    try:
        if sys.platform == "darwin" and (program := shutil.which("say")):
            listed = _MAC_VOICE.findall(_run([program, "-v", "?"]))
            names = [name for name, spoken in listed if spoken == language]
            for name in sorted(names, key=lambda name: not name.startswith(_MAC_FAVOURITES)):
                return Say(program, name)
        if sys.platform == "win32" and (program := shutil.which("powershell")):
            (sapi := Sapi(program, language)).write((), Path())
            return sapi
    except SpeechError:
        pass
    program = shutil.which("espeak-ng") or shutil.which("espeak")
    return Espeak(program, _ESPEAK_VOICES[language]) if program else None


def _run(command: Sequence[str], text: str = "", values: Mapping[str, str] | None = None) -> str:
    try:
        return subprocess.run(
            command,
            input=text.encode(errors="replace"),
            capture_output=True,
            check=True,
            timeout=_PATIENCE_S,
            env={**os.environ, **(values or {})},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ).stdout.decode(errors="replace")
    except (OSError, subprocess.SubprocessError) as error:
        raise SpeechError(f"{Path(command[0]).name} failed") from error
