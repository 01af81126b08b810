"""Scripts that build the files which Juver ships."""
