"""Calls the program for its rows of JSON."""

import json
import subprocess
from typing import Any

Row = dict[str, Any]


def rows(slavina: str, *args: str, text: str = "", worst_status: int = 0) -> list[Row]:
    """What it prints with `text` on its standard input. If it fails, so does the script, with the program's message."""
    run = subprocess.run([slavina, *args, "--json"], input=text, capture_output=True, text=True, check=False)
    if not 0 <= run.returncode <= worst_status:
        raise SystemExit(f"{' '.join(run.args)} ended with status {run.returncode}\n{run.stderr}")
    return [json.loads(line) for line in run.stdout.splitlines()]


def row(slavina: str, *args: str) -> Row:
    """The same for a command that prints one row."""
    [only] = rows(slavina, *args)
    return only
