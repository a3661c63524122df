"""Finding a grid in text, and giving its symbols their roles."""
