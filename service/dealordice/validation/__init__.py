"""Reads and checks the fields that people send, by HTTP or in a file."""
