"""From an uploaded file to stored documents, and editors' corrections of them."""
