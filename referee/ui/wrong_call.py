"""What follows when people press "The referee got this wrong"."""

from collections.abc import Callable
from pathlib import Path

from referee.game.scoring import RoundResult
from referee.i18n import _
from referee.ui.app import App
from referee.ui.dialog import Dialog
from referee.ui.jobs import Report
from referee.ui.saving import Saving


def offer_to_save(app: App, played: RoundResult, write: Callable[[Report], Path]) -> None:
    """The round is saved as it stands, so people should have put it right first."""

    def save() -> None:
        app.push(Saving(app, write))

    if played.asks:
        app.toast(_("Answer this round's questions first."))
        return
    if any(outcome.corrected for outcome in played.outcomes):
        text = _("Save this round's video with your corrections? It stays on this computer.")
        answers = {_("Save"): save, _("Cancel"): None}
    else:
        text = _(
            "First click a player and correct the call. The round's video is then saved on this "
            "computer, with what really happened."
        )
        answers = {_("OK"): None, _("Save it as it is"): save}
    app.push(Dialog(app, _("The referee got this wrong"), text, answers))
