"""Runs a sample of a test's cases by default, and the others with `-m slow`."""

import pytest


def slow(*values):
    """One case for `parametrize`, which the default run leaves out."""
    return pytest.param(*values, marks=pytest.mark.slow)


def sample(cases, *, every):
    """Cases for `parametrize`. The default run takes the first of every so many."""
    rows = (case if isinstance(case, tuple) else (case,) for case in cases)
    return [slow(*row) if n % every else pytest.param(*row) for n, row in enumerate(rows)]
