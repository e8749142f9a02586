"""Each module lists the speed targets of one area as TARGETS."""
