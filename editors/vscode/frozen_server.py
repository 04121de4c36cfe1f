"""The script that PyInstaller turns into the extension's own server."""

import sys

from agentls.cli.main import main

sys.exit(main())
