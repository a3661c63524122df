"""A game's board of textured tiles. They repeat, so their own pixels say where they are and what each one holds."""
