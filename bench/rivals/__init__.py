"""Other implementations, to be timed against."""
