"""Measures a runner game from outside, through its window and keys."""
