"""Chuck-a-Luck. All of its amounts are whole units."""
