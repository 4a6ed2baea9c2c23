"""What can be read of one frame of a run, whether it is live or recorded."""
