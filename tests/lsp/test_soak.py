import sys

import pytest

from scripts.soak import soak


@pytest.mark.skipif(sys.platform != "linux", reason="reads memory from /proc")
def test_a_short_soak_has_no_error_and_flat_memory():
    megabytes = soak(5000)
    assert megabytes[-1] - megabytes[4] < 3
