"""Commands and report formats."""
