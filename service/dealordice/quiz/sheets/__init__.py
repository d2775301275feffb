"""Reads teachers' files as questions. A key that is in doubt is asked about, and never guessed."""
