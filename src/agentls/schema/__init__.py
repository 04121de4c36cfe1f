"""The vocabulary in which a host describes its files. Knows no host."""
