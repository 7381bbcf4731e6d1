"""Homework: a course handed out without its solutions, in one variant or several."""
