"""The start and the goals, for every kind of picture.

Each gap, sign, tip of a drawn route and central room is a place with a rank. The two that outrank all the others are
the ends, and the best evidence at either of them says which way the route runs.
"""
