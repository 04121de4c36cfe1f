"""Seeded files that cross spellings of a description with other keys, fences, line ends and comments."""

import random
import re

from tests.differential import spellings


def generate(kind, count, seed):
    """Returns `{path: text}`. No two files share a name, so that none shadows another."""
    rng = random.Random(seed)
    names = [f"sample-{number}" for number in range(count)]
    return {kind.path.replace("NAME", name): file_text(kind, rng).replace("NAME", name) for name in names}


def file_text(kind, rng):
    def rarely(unusual, usual):
        return rng.choice(unusual) if rng.random() < 0.12 else usual

    description = re.sub(r"\b[AB]\b", lambda _: rng.choice(spellings.PHRASES), rng.choice(spellings.STYLES))
    others = rng.sample(kind.optional, min(rng.randrange(4), len(kind.optional)))
    entries = [description, *others, *rarely([[line] for line in spellings.FILLERS], [])]
    rng.shuffle(entries)
    lines = [
        rarely(spellings.OPENINGS, "---"),
        *kind.required,
        *entries,
        rarely(spellings.CLOSINGS, "---"),
        rng.choice(spellings.BODIES),
    ]
    return "\n".join(lines).replace("\n", rarely(["\r\n"], "\n"))
