"""What any game gets: creation, tokens, moves, retries, events and streams. It knows no game by name."""
