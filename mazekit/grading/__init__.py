"""Whether an answer is one route through a maze: as moves, as a trail of marks, or as a line on a picture."""
