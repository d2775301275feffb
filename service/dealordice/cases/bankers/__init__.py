"""Bankers: the interface, the built-in strategies, and plug-ins."""
