"""What exact play says of a position, and of the decisions that were made."""
