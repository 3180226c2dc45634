import os
import subprocess
from collections.abc import Callable

import pytest


@pytest.fixture(scope="session")
def command_line() -> Callable[..., subprocess.CompletedProcess[str]]:
    """Runs the binary that the variable MAZESIM names, or else the one on the PATH."""
    binary = os.environ.get("MAZESIM", "mazesim")

    def run(*arguments: object, status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run([binary, *map(str, arguments)], capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
        return done

    return run
