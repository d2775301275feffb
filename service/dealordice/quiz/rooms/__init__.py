"""The quiz in rooms."""
