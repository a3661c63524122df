"""Picture files: telling their kind, decoding them, and writing PNG."""
