"""One reader for each format that holds text. Each turns bytes or markup into raw documents."""
