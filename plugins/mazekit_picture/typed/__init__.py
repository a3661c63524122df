"""A screenshot of a text maze. Its characters are cut apart, those that look alike are one symbol, and as in a text
file, the grid's structure gives their roles."""
