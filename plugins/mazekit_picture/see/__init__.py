"""What the networks see in a picture: the maze, its scale, its walls, a drawn route, and the signs at its ends."""
