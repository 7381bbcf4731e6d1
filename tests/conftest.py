import os

import pytest
from hypothesis import settings

os.environ["BITLAB_DEBUG"] = "1"  # a failure while explaining a verdict is raised, and not hidden

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def no_repair(monkeypatch):
    """Skips the search for a repair, which is most of the time that a wrong answer takes."""
    monkeypatch.setattr("bitlab.checking.explaining.diagnosis.find_repair", lambda *args: None)
