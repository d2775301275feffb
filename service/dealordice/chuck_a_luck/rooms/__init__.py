"""Chuck-a-Luck in rooms."""
