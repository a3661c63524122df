"""Mazes and routes as plain values, and what can be computed from them alone."""
