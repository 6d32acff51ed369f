"""What connections cost while they do nothing."""
import contextlib
import time

from .. import measure
from ..results import Outcome, Panel, Verdict, figure, interleaved

CONNECTIONS = 15_000
SECONDS = 3
NAMES = ["gyre", "vertx-epoll", "node"]


def idle(rounds: int) -> Outcome:
    rounds = max(1, rounds // 6)
    heap = Panel.of("Heap for each connection", "bytes", NAMES)
    cpu = Panel.of("CPU in each second, with them", "µs", NAMES)
    cpu_without = Panel.of("The same, without", "µs", NAMES)
    for name in interleaved(rounds, NAMES):
        with measure.serving(name) as server, contextlib.ExitStack() as connections:
            before = measure.live_heap_bytes(server)
            cpu_without.runs[name].append(micros_per_second(server))
            for _ in range(CONNECTIONS):
                connections.enter_context(measure.greeted(server))
            heap.runs[name].append((measure.live_heap_bytes(server) - before) / CONNECTIONS)
            cpu.runs[name].append(micros_per_second(server))
    # A JVM's own threads wake now and then, whatever it runs.
    with_them, without = cpu.median("gyre"), cpu_without.median("gyre")
    return Outcome([heap, cpu, cpu_without], f"{rounds} rounds, each with new processes.", [
        Verdict("Heap for an idle connection", "1,024 bytes", f"{figure(heap.median('gyre'))} bytes",
                heap.median("gyre") <= 1024),
        Verdict(f"CPU for {CONNECTIONS:,} of them", "0.1% of a core more than for none",
                f"{with_them / 1e4:.2f}%, and {without / 1e4:.2f}% for none", with_them - without <= 1000)])


def micros_per_second(server: measure.Server) -> float:
    time.sleep(1)  # For the compilers to finish.
    before = measure.cpu_seconds(server.process.pid)
    time.sleep(SECONDS)
    return (measure.cpu_seconds(server.process.pid) - before) * 1e6 / SECONDS
