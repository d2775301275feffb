"""Tables, statements, and a runner for each database. It knows no game by name."""
