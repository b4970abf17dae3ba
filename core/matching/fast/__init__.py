"""The paper's methods for many strings at once: distances only, tested equal to the textbook."""
