"""Walks a tree and a schema together. Never branches on a host's name."""
