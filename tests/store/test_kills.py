import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_200_kills_lose_nothing_confirmed_and_leave_nothing_half_written(tmp_path, request):
    result = subprocess.run(
        [sys.executable, request.path.with_name("killing.py"), tmp_path], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    assert int(result.stdout) > 100  # records were confirmed, so there was something to lose
