"""Subject indexing: a decision's keywords and its field of law. No Django."""
