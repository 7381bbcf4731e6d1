"""Runs source as a notebook cell would: in `__main__`, with its text on record."""

import textwrap

from bitlab.checking import run_as_cell


def run_cell(source, *, keep_source=True):
    source = textwrap.dedent(source).strip()
    if keep_source:
        return run_as_cell(source)
    namespace = {"__name__": "__main__"}
    exec(source, namespace)
    return namespace
