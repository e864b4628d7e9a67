"""Builds the wheel: maturin makes the module, and the program that Cargo builds is added to it.

maturin puts either a module or a program into a wheel. An entry point would start an interpreter for each run of the
program, and that would be what the program finds when it starts itself as an engine.

`pip install . --config-settings program=FILE` takes a program that is built already.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import maturin  # type: ignore[import-untyped]
from maturin import build_sdist, prepare_metadata_for_build_wheel

__all__ = ["build_editable", "build_sdist", "build_wheel", "prepare_metadata_for_build_wheel"]

Settings = dict[str, Any] | None

# maturin would advise naming it as the backend, and would download Rust unasked.
os.environ.update(MATURIN_NO_MISSING_BUILD_BACKEND_WARNING="1", MATURIN_NO_INSTALL_RUST="1")


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    return build(maturin.build_wheel, wheel_directory, config_settings)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    return build(maturin.build_editable, wheel_directory, config_settings)


def build(build_module: Callable[[str, Settings], str], folder: str, settings: Settings) -> str:
    """Each of the two builds keeps one core busy for most of its time, so they run side by side."""
    with ThreadPoolExecutor() as pool:
        program = pool.submit(lambda: (settings or {}).get("program") or build_program())
        name = build_module(folder, settings)
        add_program(Path(folder, name), Path(program.result()))
    return name


def build_program() -> str:
    command = ["cargo", "build", "--release", "--locked", "--bin=slavina", "--message-format=json-render-diagnostics"]
    messages = map(json.loads, subprocess.check_output(command).splitlines())
    return next(str(message["executable"]) for message in messages if message.get("executable"))


def add_program(wheel: Path, program: Path) -> None:
    """An installer puts what is in `NAME-VERSION.data/scripts` beside the interpreter."""
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.check_call([sys.executable, "-m", "wheel", "unpack", wheel, "--dest", scratch])
        [content] = Path(scratch).iterdir()
        scripts = content / f"{content.name}.data" / "scripts"
        scripts.mkdir(parents=True)
        shutil.copy(program, scripts / ("slavina.exe" if program.suffix == ".exe" else "slavina"))
        wheel.unlink()
        subprocess.check_call([sys.executable, "-m", "wheel", "pack", content, "--dest-dir", wheel.parent])
