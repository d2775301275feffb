"""The quiz: a right answer earns the banker's offer, or a case."""
