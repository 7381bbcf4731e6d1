"""Marks a class's notebooks, in three stages: reading/, marking/ and writing/.

`batch.grade` joins them. Sandboxes import this package too, so nothing is imported here.
"""
