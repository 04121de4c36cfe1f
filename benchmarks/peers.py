"""Installs the programs to compare with, under .tools."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
PEERS = ROOT / ".tools/peers"


def install():
    """The command that starts each program."""
    if not all((PEERS / "bin" / name).exists() for name in ("agnix", "skillsaw")):
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
        subprocess.run([PEERS / "bin/pip", "install", "-q", "agnix==0.59.3", "skillsaw==0.22.0"], check=True)
    yaml_server = PEERS / "node_modules/.bin/yaml-language-server"
    if not yaml_server.exists():
        subprocess.run(
            ["npm", "install", "--silent", "--prefix", PEERS, "yaml-language-server@2.0.0"], check=True
        )
    subprocess.run([ROOT / ".ci/install-hosts", "claude", "node"], check=True)
    return {
        "agentls": [Path(sys.executable).with_name("agentls")],
        "agnix": [PEERS / "bin/agnix"],
        "skillsaw": [PEERS / "bin/skillsaw"],
        "claude": [ROOT / ".tools/hosts/claude/claude"],
        "yaml-language-server": [ROOT / ".tools/hosts/node/bin/node", yaml_server, "--stdio"],
        "bare pygls": [sys.executable, Path(__file__).with_name("floor_server.py")],
        "floor": [sys.executable, Path(__file__).with_name("floor_check.py")],
    }
