"""Runs the given command against a model that only says "Done.", and prints its requests."""

import json
import sys

from tests.match.model_server import run_host


def main(*command):
    requests = []

    def record(request):
        requests.append(request)
        return None, "done"

    done = run_host(command, record)
    json.dump({"requests": requests, "output": done.stdout + done.stderr}, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
