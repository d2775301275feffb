"""Rooms: many seats play one game together, or each its own. It knows no game by name, and no HTTP."""
