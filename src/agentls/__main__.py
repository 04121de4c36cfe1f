from agentls.cli.main import run

run()
