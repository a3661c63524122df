"""Turns a generator's perfect maze into the one that was ordered: its shape, its loops and its ends."""
