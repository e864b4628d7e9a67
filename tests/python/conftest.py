"""Tests with python-chess and Chromium. scripts/test.sh runs them, on the program that `cargo test` has built."""

import os
import sys
from pathlib import Path

import pytest
from browsing import start_browser

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))


@pytest.fixture(scope="session")
def slavina():
    return str(ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "slavina")


@pytest.fixture(scope="session")
def browser():
    with start_browser() as browser:
        yield browser
