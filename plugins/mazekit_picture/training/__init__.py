"""Draws scenes and trains the two networks of `see` on them. It is not in the wheel: docs/training.md has the steps."""
