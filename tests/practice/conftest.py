import os

import pytest

from referee.records.history import History
from referee.records.log import Log


@pytest.fixture
def history(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)  # these tests write thousands
    return History(Log())
