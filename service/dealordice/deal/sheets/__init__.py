"""Reads a list of prizes as people paste, save or type it. What has two readings is named, never guessed."""
