"""What every kind of room has over HTTP."""
