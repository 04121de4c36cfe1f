"""Says what a coding agent's host will really do with a file."""

__version__ = "0.1.0"
