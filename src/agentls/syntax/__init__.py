"""Text to positioned trees. Never raises on bad input and knows no host."""
