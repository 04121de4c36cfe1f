"""Says which hooks a call would fire and which permission rule decides it. Runs nothing."""
