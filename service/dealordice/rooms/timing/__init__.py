"""How a room keeps its own time: when its clock must act, what it then does, and the loop that wakes it."""
