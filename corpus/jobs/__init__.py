"""Background work, and the locks that keep processes out of each other's way."""
