import json
import os
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ["FOATA_BUILD"])


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{BUILD}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture
def shell():
    def run(command, code=0):
        done = subprocess.run(["bash", "-ec", command], capture_output=True, text=True)
        assert done.returncode == code, f"{command}\n{done.stdout[-2000:]}\n{done.stderr[-4000:]}"
        return done

    return run


@pytest.fixture
def printed(shell):
    return lambda command: json.loads(shell(f"{command} --json").stdout)
