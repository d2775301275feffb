"""Reads a sheet's rows as prizes. What the rules leave in doubt is a question that a request can answer."""
