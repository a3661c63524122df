"""What a plugin offers, what it is given, and how it is found."""
