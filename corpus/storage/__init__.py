"""Where files are kept, and how one is written safely."""
