"""Prints how agentls differs from a release of a host, and exits with 1 if it does."""

import argparse

from tests.differential.comparison import compare_files, compare_names
from tests.differential.generator import generate
from tests.differential.oracle import HOSTS, oracle_for


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.differential", description=__doc__)
    parser.add_argument("topic", choices=["names", "files"], help="events and tools, or generated files")
    parser.add_argument("host", choices=HOSTS)
    parser.add_argument("release", nargs="?", help="installed on demand (default: the pinned one)")
    parser.add_argument("--kind", help="only this kind of file, such as agent")
    parser.add_argument("--count", type=int, default=1000, help="files of each kind")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    oracle = oracle_for(options.host, options.release)

    if options.topic == "names":
        lines = compare_names(oracle)
        print("\n".join(lines) or f"The lists equal those of {oracle.folder.name}.")
        return bool(lines)

    differences = []
    for name in [options.kind] if options.kind else oracle.kinds:
        found = compare_files(options.host, oracle, generate(oracle.kinds[name], options.count, options.seed))
        print(*found, f"{name}: {options.count - len(found)} of {options.count} agree", sep="\n")
        differences += found
    return bool(differences)


raise SystemExit(main())
