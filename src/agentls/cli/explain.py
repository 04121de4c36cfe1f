"""`agentls explain`."""

from argparse import ArgumentParser, Namespace

from agentls.analysis.catalogue import pages
from agentls.cli.terminal import complain
from agentls.schema.spelling import nearest
from agentls.schema.wording import code, did_you_mean


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("code", nargs="?", metavar="CODE", help="without one, list them all")


def run(arguments: Namespace) -> int:
    known, name = pages(), arguments.code
    if name is None:
        for name, page in known.items():
            print(f"{name:{max(map(len, known))}}  {page.splitlines()[0]}")
    elif name in known:
        print(f"# {name}\n\n{known[name].rstrip()}")
    else:
        advice = did_you_mean(nearest(name, known)) or "`agentls explain` lists them."
        complain(f"there is no code {code(name)}. {advice}")
        return 2
    return 0
