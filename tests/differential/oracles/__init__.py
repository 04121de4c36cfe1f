"""One module for each host that can be asked offline."""
