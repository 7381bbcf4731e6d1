"""Here and not in tests/, so that it covers nbval's kernels too."""

import gc
import os
import sys
import tempfile


def pytest_configure(config):
    """Give the whole run a home folder of its own."""
    home = tempfile.TemporaryDirectory(prefix="bitlab-home-", ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    for name in list(os.environ):
        if name.startswith(("XDG_", "JUPYTER", "IPYTHON", "MPLCONFIG")):
            del os.environ[name]
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"):
        os.environ[name] = home.name
    # Where this is set, each kernel and sandbox that the tests start compiles bitlab again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


def pytest_collection_finish():
    """Spare the garbage collector from going through thousands of tests at each full pass."""
    gc.freeze()
