from fnmatch import fnmatchcase
from itertools import product

import pytest

from agentls.syntax.wildcards import crossing_folders, path_fits

PATHS = ["/".join(steps) for depth in (1, 2, 3) for steps in product(["a", "ab", "b.md"], repeat=depth)]


@pytest.mark.parametrize("pattern", ["a/*.md", "*.md", "a*", "a/*b", "a*b*", "*b*", "a*.md", "a*/ab"])
def test_globs_cover_just_what_a_star_across_folders_does(pattern):
    globs = crossing_folders(pattern)
    covered = [path for path in PATHS if any(path_fits(glob, path) for glob in globs)]
    assert covered == [path for path in PATHS if fnmatchcase(path, pattern)] != []
