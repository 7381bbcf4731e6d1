"""Runs a learner's code under limits, and reads its source and its results."""
