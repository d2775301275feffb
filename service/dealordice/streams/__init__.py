"""Server-sent events for anything that has versions."""
