"""`agentls hook`. It runs after every edit of any file, so it imports the checker only when needed."""

import json
import os
import sys
from typing import TYPE_CHECKING

from agentls.cli.hook.event import Event, parse_event, reply_to
from agentls.cli.hook.relevance import may_matter
from agentls.cli.hook.session import Session

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace


def add_arguments(parser: "ArgumentParser") -> None:
    parser.epilog = "It takes no arguments. A host starts it and sends the event as JSON on standard input."


def run(arguments: "Namespace | None" = None) -> int:
    """Always 0, since a host takes other exit codes for a failure or for an order to block."""
    try:
        if sys.stdin.isatty():
            print(
                "agentls: `hook` is for a host to run; it reads an event on standard input", file=sys.stderr
            )
        elif (event := parse_event(sys.stdin.buffer.read())) and (text := _feedback(event)):
            print(json.dumps(reply_to(event, text)), flush=True)
    except Exception as error:  # its own text may hold a secret
        print(f"agentls: cannot handle this event ({type(error).__name__})", file=sys.stderr)
    return 0


def _feedback(event: Event) -> str:
    session = Session(event.session, event.start)
    if event.moment == "start":
        session.start_turn()
        return ""
    if event.moment == "write" and not any(may_matter(path, event.start) for path in event.written):
        return ""
    if event.moment == "repeated stop" and not session.notes():
        return ""
    from agentls.cli.hook.feedback import after_write, at_stop

    os.chdir(event.folder)  # paths are shown from there
    return after_write(event, session) if event.moment == "write" else at_stop(event, session)
