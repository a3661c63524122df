"""Mazes with no square lattice: tracing their corridors."""
