"""Mazes on a square lattice: fitting it, and reading each square."""
