"""All that the server serves. It outlasts a server, so that a page finds the next one the same."""

from collections import Counter
from collections.abc import Mapping

import msgspec

from referee.i18n import language
from referee.video.sources.phone import PhoneFeed
from referee.web.claims import Claims
from referee.web.desk import Desk
from referee.web.roles import Keys, Role


class Site:
    def __init__(self) -> None:
        self.keys, self.feed, self.desk = Keys(), PhoneFeed(), Desk()
        self.claims = Claims(self.feed)
        self.pages: Counter[Role] = Counter()
        """How many are open."""
        self.is_battery_low = False

    def sections(self, role: Role) -> Mapping[str, bytes]:
        """What such a page shows now, as JSON by name."""
        own = self._camera() if role is Role.CAMERA else self.desk.sections.get(role, {})
        return {"language": msgspec.json.encode(language()), **own}

    def _camera(self) -> dict[str, bytes]:
        camera = self.feed.camera
        wishes = {
            "pictures": camera is not None,
            "sound": camera is not None and camera.wants_sound,
            "advice": camera.advice() if camera else "",
        }
        return {"camera": msgspec.json.encode(wishes)}
