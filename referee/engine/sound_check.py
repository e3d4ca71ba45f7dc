"""The doctor's checks of the microphone and the caller's voices."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing

from referee.engine.doctor import Finding, Health, judged
from referee.errors import RefereeError
from referee.i18n import LANGUAGES

_LISTEN_S = 1.5
_GET_A_VOICE = {
    "win32": "Add one in Settings, under Time & language, Speech, or install eSpeak NG.",
    "darwin": "Add one in System Settings, under Accessibility, Spoken Content.",
    "linux": "Install the package espeak-ng.",
}


def check_microphone(*, may_listen: bool) -> Iterator[Finding]:
    """It is opened only if people have said yes, here or in the window."""
    from referee.records.settings import load_settings
    from referee.records.voices import load_voices, stored_voices
    from referee.video.sources.microphone import find_microphone

    try:
        name, _rate = find_microphone()
        if may_listen or load_settings()[0].microphone:
            yield _tried(name)
        else:
            yield Finding(Health.OK, f"There is one, {name}. Add --listen to try it.")
    except RefereeError as error:
        cause, _, remedy = str(error).partition(". ")
        yield Finding(Health.WARNING, f"{cause}, so no shout is heard at the table.", remedy)
    if outdated := stored_voices().keys() - {voice.name for voice in load_voices()}:
        detail = f"These shouts were taught to another version: {', '.join(sorted(outdated))}."
        yield Finding(Health.WARNING, detail, "Teach them again at the roll call.")


def check_voices() -> Iterator[Finding]:
    mute = [name for code, name in LANGUAGES.items() if not _speaks(code)]
    detail = f"The caller has no voice for {', '.join(mute)}, so games only beep."
    yield judged(
        not mute,
        detail if mute else "The caller has a voice in every language.",
        _GET_A_VOICE.get(sys.platform, _GET_A_VOICE["linux"]),
    )


def _tried(name: str) -> Finding:
    from referee.video.sound import ClockOffset
    from referee.video.sources.microphone import Microphone

    clock = ClockOffset(1)
    clock.note(0, time.perf_counter())
    with closing(Microphone(clock)) as microphone:
        time.sleep(_LISTEN_S)
        hears = any(piece.samples.any() for piece in microphone.take(_LISTEN_S))
    remedy = "Unmute it, and allow it in the system's privacy settings."
    return judged(hears, f"{name} gives {'sound' if hears else 'only silence'}.", remedy)


def _speaks(language: str) -> bool:
    from referee.speech import engines
    from referee.speech.phrases import spoken

    try:
        engine = engines.find_engine(language)
        return engine is not None and len(spoken(engine, ["3."])[0]) > 0
    except engines.SpeechError:
        return False
