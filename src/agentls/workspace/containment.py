"""Whether one path lies in another."""

import os


def is_inside(path: str, folder: str) -> bool:
    """Compares two absolute paths as they are written."""
    if os.name == "nt":
        path, folder = os.path.normcase(path), os.path.normcase(folder)
    return (path + os.sep).startswith(folder.removesuffix(os.sep) + os.sep)


def is_on_one_drive(path: str, other: str) -> bool:
    """On Windows, no relative path leads from one drive to another."""
    return os.path.splitdrive(path)[0].lower() == os.path.splitdrive(other)[0].lower()


def relative_path(path: str, folder: str) -> str:
    """With forward slashes. It stays absolute if it is on another drive."""
    return (os.path.relpath(path, folder) if is_on_one_drive(path, folder) else path).replace(os.sep, "/")


def as_tracked(path: str, root: str) -> str:
    """The path by which Git knows the file: without the links that stay inside `root`."""
    real, real_root = os.path.realpath(path), os.path.realpath(root)
    return root + real[len(real_root) :] if is_inside(real, real_root) else path
