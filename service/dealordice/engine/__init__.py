"""What any game gets: storage, tokens, moves, retries and replay. It knows no game by name, and no HTTP."""
