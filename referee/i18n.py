"""The language of the screens. Each language has one gettext catalogue per area of the product."""

import gettext
import locale
import os
from pathlib import Path

from referee.errors import RefereeError

LANGUAGES = {"en": "English", "fr": "Français", "nl": "Nederlands"}
CATALOGUES = Path(__file__).with_name("locale")

_WINDOWS_NAMES = {"french": "fr", "dutch": "nl"}
_language = "en"
_translations = gettext.NullTranslations()


def system_language() -> str:
    """The system's language if the screens speak it, else English."""
    names = [os.environ.get(key) for key in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    name = (next(filter(None, names), None) or locale.getlocale()[0] or "").lower()
    code = _WINDOWS_NAMES.get(name.partition("_")[0], name[:2])
    return code if code in LANGUAGES else "en"


def set_language(code: str | None) -> None:
    """Translate into `code` from now on; None stands for the system's language."""
    global _language, _translations
    code = code or system_language()
    if code not in LANGUAGES:
        raise RefereeError(f"There is no language {code!r}. Choose from {', '.join(LANGUAGES)}.")
    translations = gettext.NullTranslations()
    for path in sorted((CATALOGUES / code).glob("*.mo")):
        with path.open("rb") as catalogue:
            translations.add_fallback(gettext.GNUTranslations(catalogue))
    _language, _translations = code, translations


def language() -> str:
    return _language


def _(message: str) -> str:
    return _translations.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a constant for the catalogues; pass it through `_` where it is shown."""
    return message
