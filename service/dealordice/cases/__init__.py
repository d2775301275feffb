"""What every game that is played with cases shares: prizes, their layout, and bankers."""
