"""The speed of the site's engine in Chromium, against one native thread. It needs Linux, and the site built.

Usage: target/venv/bin/python tests/web/benchmark.py PROGRAM VARIANT...

Both make the searches of `slavina bench`. The times are the processor's, so other work on the machine counts little.
"""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from conftest import Visitor, browsing, serving

BENCH = """
    const [variant, done] = arguments;
    const { engine, filesFor } = await import(new URL("js/engine/engine.js", location));
    const options = { signal: new AbortController().signal, files: filesFor({ game: { variant } }) };
    done((await engine.call("bench", variant, options)).nodes);
"""


def seconds_in_workers():
    """The processor time of the threads that Chromium has for workers."""
    nanoseconds = 0
    for thread in Path("/proc").glob("[0-9]*/task/*"):
        with suppress(OSError):
            if (thread / "comm").read_text().startswith("DedicatedWorker"):
                nanoseconds += int((thread / "schedstat").read_text().split()[0])
    return nanoseconds / 1e9


def seconds_in_children():
    times = os.times()
    return times.children_user + times.children_system


def main(program, *variants):
    with serving() as server, browsing.start_browser() as browser:
        browser.set_script_timeout(600)
        Visitor(browser, server.origin).open()
        for variant in variants:
            before = seconds_in_workers()
            nodes = browser.execute_async_script(BENCH, variant)
            speed = nodes / (seconds_in_workers() - before)
            before = seconds_in_children()
            native = json.loads(subprocess.check_output([program, "bench", "--json", "--variant", variant]))["nodes"]
            native_speed = native / (seconds_in_children() - before)
            print(
                f"{variant}: {nodes} nodes against {native}, {speed / 1e6:.2f} million a second "
                f"against {native_speed / 1e6:.2f}: {speed / native_speed:.0%}"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
