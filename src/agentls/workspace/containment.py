"""Whether one path lies in another."""

import os


def is_inside(path: str, folder: str) -> bool:
    """Compares two absolute paths as they are written."""
    if os.name == "nt":
        path, folder = os.path.normcase(path), os.path.normcase(folder)
    return (path + os.sep).startswith(folder.removesuffix(os.sep) + os.sep)
