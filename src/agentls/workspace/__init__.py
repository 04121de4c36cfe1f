"""Finds files and decides who reads them. The only layer that reads the disk."""
