"""pygls handlers and conversion to protocol types. Holds no rule."""
