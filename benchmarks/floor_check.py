"""The least that a checker in Python must do: find the files, read them and parse their frontmatter."""

import os
import sys

from _ruamel_yaml import CParser
from ruamel.yaml.error import YAMLError

for parent, _, names in os.walk(sys.argv[1]):
    for name in names:
        if name.endswith((".md", ".json")):
            with open(os.path.join(parent, name), "rb") as file:
                text = file.read().decode(errors="replace")
            if text.startswith("---"):
                try:
                    list(iter(CParser(text[3 : text.find("\n---")]).get_event, None))
                except YAMLError:
                    continue
