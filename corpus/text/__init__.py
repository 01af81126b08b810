"""Words, dates and docket numbers: what all legal logic builds on. No Django."""
