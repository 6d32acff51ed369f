"""How long requests wait when they come at a fixed rate."""
import subprocess
from statistics import median, quantiles

from .. import measure, programs
from ..results import Outcome, Panel, at_most, interleaved
from .throughput import HTTP_SERVERS, WARM_UP_SECONDS


def micros(server: measure.Server, rate: int, seconds: int) -> list[float]:
    command = [programs.compiled("open-loop"), str(server.port), str(rate), str(rate * seconds)]
    return [int(nanos) / 1000 for nanos in subprocess.check_output(measure.on_core(measure.LOAD_CORE, command)).split()]


def latency(rounds: int) -> Outcome:
    panels = {place: Panel.of(f"Latency, p{place}", "µs", HTTP_SERVERS) for place in (50, 99)}
    with measure.serving_all(HTTP_SERVERS) as servers:
        for server in servers:
            measure.load(server, 2 * WARM_UP_SECONDS)
        node = servers[HTTP_SERVERS.index("node")]
        rate = round(median(measure.load(node, 1).requests_per_second for _ in range(5)) / 2)
        for server in servers:
            micros(server, rate, WARM_UP_SECONDS)
        for server in interleaved(rounds, servers):
            percentiles = quantiles(micros(server, rate, 1), n=100)
            for place, panel in panels.items():
                panel.runs[server.name].append(percentiles[place - 1])
    return Outcome(list(panels.values()), f"{rounds} rounds of 1 s each, at {rate:,} requests a second.",
                   [at_most("p99 latency, open loop", 1, panels[99])])
