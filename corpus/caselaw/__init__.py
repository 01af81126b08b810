"""The decisions that a decision cites, and those of its lower courts. No Django."""
