"""Compares agentls with the real hosts. See docs/differential.md."""
