"""Deal or No Deal in rooms."""
