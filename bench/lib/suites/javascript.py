"""The same JavaScript under bin/gyre and on Node: starting, warming up, and warm."""
import contextlib
import subprocess
import time
from statistics import median

from .. import measure, programs
from ..results import Outcome, Panel, at_most, interleaved
from .throughput import costs

WINDOW_SECONDS = 3
WARM_UP_SECONDS = {"gyre-js": 150, "node": 15, "gyre-express": 150, "node-express": 15}
FORMATTED = programs.ROOT / "gyre-node/src/main/resources/dev/gyre/node/lib/querystring.js"


def seconds_to_warm(server: measure.Server) -> float:
    """From the start of the process, until a window has 80% of the rate of the best three."""
    rates = {}
    for _ in range(WARM_UP_SECONDS[server.name] // WINDOW_SECONDS):
        rate = measure.load(server, WINDOW_SECONDS).requests_per_second
        rates[time.monotonic() - server.started] = rate
    peak = median(sorted(rates.values())[-3:])
    return next(seconds for seconds, rate in rates.items() if rate >= 0.8 * peak)


def warm(title: str, names: list[str], rounds: int) -> tuple[Panel, Panel]:
    warming = Panel.of(f"{title}: time to 80% of the peak rate", "s", names)
    with contextlib.ExitStack() as stack:
        servers = []
        for name in names:
            servers.append(stack.enter_context(measure.serving(name, pinned=False)))
            warming.runs[name].append(seconds_to_warm(servers[-1]))
        return costs(f"{title}: CPU per request", servers, rounds, seconds=1), warming


def javascript(rounds: int) -> Outcome:
    hello, hello_warming = warm("http", ["gyre-js", "node"], rounds)
    express, express_warming = warm("Express", ["gyre-express", "node-express"], rounds)
    method = (f"{rounds} rounds of 1 s each, after one warm-up of {WARM_UP_SECONDS['gyre-js']} s for `http` and"
              f" {WARM_UP_SECONDS['gyre-express']} s for Express, in windows of {WINDOW_SECONDS} s.")
    return Outcome([hello, express, hello_warming, express_warming], method,
                   [at_most("JavaScript `http` hello", 1, hello, "node"),
                    at_most("Express hello", 2, express, "node-express")])


def run_times(title: str, rounds: int, *arguments: str) -> Panel:
    runtimes = {"gyre": programs.gyre(), "node": programs.node()}
    panel = Panel.of(title, "ms", list(runtimes))
    for name in interleaved(rounds, list(runtimes)):
        start = time.monotonic()
        subprocess.run([runtimes[name], *arguments], stdout=subprocess.DEVNULL, check=True)
        panel.runs[name].append((time.monotonic() - start) * 1000)
    return panel


def start_up(rounds: int) -> Outcome:
    few = max(1, rounds // 4)
    nothing = run_times("-e 0", rounds, "-e", "0")
    first_response = Panel.of("Express, to its first response", "ms", ["gyre-express", "node-express"])
    for name in interleaved(few, list(first_response.runs)):
        with measure.serving(name, pinned=False) as server:
            first_response.runs[name].append((time.monotonic() - server.started) * 1000)
    command = programs.packages(".ci/js") / "prettier/bin/prettier.cjs"
    prettier = run_times("Prettier's command, on one file", few, str(command), "--check", str(FORMATTED))
    return Outcome([nothing, first_response, prettier], f"{rounds} rounds of the first, and {few} of the others.",
                   [at_most("`bin/gyre -e 0`", 7.5, nothing, "node")])
