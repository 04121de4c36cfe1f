"""File URIs to paths and back."""

import os
from urllib.parse import quote, unquote, urlsplit

_WINDOWS = os.name == "nt"


def to_path(uri: str, windows: bool = _WINDOWS) -> str:
    """Any scheme gives a path, so that a file shown from git or a remote is still classified."""
    parts = urlsplit(uri.replace("[", "%5B").replace("]", "%5D"))
    path = "/" + unquote(parts.path, errors="surrogateescape").lstrip("/")
    if parts.scheme == "file" and parts.netloc not in ("", "localhost"):
        path = f"//{unquote(parts.netloc)}{path}"
    if not windows:
        return path
    if path[2:3] == ":":  # clients disagree on the case of a drive letter
        path = path[1].upper() + path[2:]
    return path.replace("/", "\\")


def to_uri(path: str, windows: bool = _WINDOWS) -> str:
    path = path.replace("\\", "/") if windows else path
    quoted = quote(path, "/:" if windows else "/", errors="surrogateescape")
    return f"file:{quoted}" if path.startswith("//") else f"file:///{quoted.lstrip('/')}"
