"""`agentls server`."""

import sys
from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--stdio", action="store_true", help="accepted because clients pass it; there is no other mode"
    )


def run(arguments: Namespace) -> int:
    # The server uses no network, and asyncio loads 4 MB of TLS code unless that seems to be missing.
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
    from agentls.lsp.server import serve

    serve()
