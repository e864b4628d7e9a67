"""Tests with the Python package, python-chess and Chromium.

scripts/test.sh runs them, on the program and the module that it has built.
"""

import os
import sys
from pathlib import Path

import pytest
from browsing import start_browser

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / folder) for folder in ("scripts", "python", "python/build_backend")]
os.environ["PYTHONPATH"] = os.environ["MYPYPATH"] = str(ROOT / "python")


@pytest.fixture(scope="session")
def slavina():
    return str(ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "slavina")


@pytest.fixture(scope="session")
def browser():
    with start_browser() as browser:
        yield browser
