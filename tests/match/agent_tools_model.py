"""Has Claude Code start each named agent, and prints the tools that the model is offered in each.

An agent's prompt must hold `AGENT-` and its name.
"""

import json
import re
import sys
import time

from tests.match.model_server import run_host

ENVIRONMENT = {
    "ANTHROPIC_BASE_URL": "ADDRESS",
    "ANTHROPIC_API_KEY": "dummy",
    "ENABLE_TOOL_SEARCH": "false",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
}


def main(program, *agents):
    waiting, tools_by_agent = [*agents], {}

    def start_next(request):
        offered, call = [tool["name"] for tool in request.get("tools", [])], None
        if agent := re.search(r"AGENT-(\w+)", json.dumps(request.get("system"))):
            tools_by_agent[agent[1]] = offered
        elif offered and waiting:
            task = {"description": "Looks", "prompt": "Look.", "run_in_background": False}
            tool = "Agent" if "Agent" in offered else "Task"  # its name in older releases
            call = tool, {"subagent_type": waiting.pop(0), **task}
        else:
            time.sleep(0.3)  # for agents in the background
        return call, f"call_{len(waiting)}"

    run_host([program, "-p", "Go.", "--permission-mode", "default"], start_next, ENVIRONMENT)
    json.dump(tools_by_agent, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
