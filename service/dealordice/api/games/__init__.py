"""What every kind of game has over HTTP."""
