import os

from hypothesis import settings

os.environ["BITLAB_DEBUG"] = "1"  # a failure while explaining a verdict is raised, and not hidden

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
