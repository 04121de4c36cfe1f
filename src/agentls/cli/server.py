"""`agentls server`."""

from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--stdio", action="store_true", help="accepted because clients pass it; there is no other mode"
    )


def run(arguments: Namespace) -> int:
    from agentls.lsp.server import serve

    serve()
