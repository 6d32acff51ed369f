"""What a web framework costs: a route with JSON, HTTP/2, HTTPS and a file."""
import contextlib
import re
import subprocess
import sys
import time

from .. import measure, programs
from ..measure import FILE_PATH, USER_PATH, Server
from ..results import Outcome, Panel, at_most, interleaved
from . import throughput

WARM_UP_SECONDS = 20
HTTP2_REQUESTS = 50_000
HTTPS_SECONDS = 1.5
HTTPS_CONNECTIONS = 16
FLOOD_SECONDS = 4
FLOOD_CONNECTIONS = 200


def over_http2(server: Server) -> float:
    """Microseconds of CPU per request."""
    command = ["h2load", f"-n{HTTP2_REQUESTS}", "-c8", "-m16", server.url(USER_PATH)]
    before = measure.cpu_seconds(server.process.pid)
    report = subprocess.check_output(measure.on_core(measure.LOAD_CORE, command), text=True)
    spent = measure.cpu_seconds(server.process.pid) - before
    if not re.search(f"status codes: {HTTP2_REQUESTS} 2xx", report):
        sys.exit(f"h2load saw errors from {server.name}:\n{report}")
    return spent * 1e6 / HTTP2_REQUESTS


def http2(servers: list[Server], rounds: int) -> Panel:
    panel = Panel.of("The same over HTTP/2", "µs", [server.name for server in servers])
    for server in servers:
        warm = time.monotonic() + WARM_UP_SECONDS
        while time.monotonic() < warm:
            over_http2(server)
    for server in interleaved(rounds, servers):
        panel.runs[server.name].append(over_http2(server))
    return panel


def warm_costs(title: str, servers: list[Server], rounds: int, seconds: float, connections: int, path: str) -> Panel:
    for server in servers:
        for _ in range(4):
            measure.load(server, WARM_UP_SECONDS / 4, connections=connections, path=path)
    return throughput.costs(title, servers, rounds, seconds, connections=connections, path=path)


def web(rounds: int) -> Outcome:
    with measure.serving_all(list(programs.FRAMEWORKS)) as servers:
        routed = warm_costs("JSON among 100 routes, CPU per request", servers, rounds, throughput.SECONDS, 128, USER_PATH)
        shared = http2([server for server in servers if server.name != "activej-web"], rounds)
        files = warm_costs("A file of 1 MB", servers, rounds, throughput.SECONDS, 16, FILE_PATH)
    with measure.serving_all([f"{name}-tls" for name in programs.FRAMEWORKS]) as servers:
        secure = warm_costs("JSON over HTTPS", servers, rounds, HTTPS_SECONDS, HTTPS_CONNECTIONS, USER_PATH)
    return Outcome([routed, shared, files, secure], f"{rounds} rounds, after {WARM_UP_SECONDS} s of warm-up.",
                   [at_most("JSON among 100 routes", 0.8, routed), at_most("The same over HTTP/2", 0.8, shared),
                    at_most("A file of 1 MB", 1, files), at_most("JSON over HTTPS", 1, secure)])


def longest_wait(server: Server) -> float:
    """The milliseconds of an open connection's slowest request, while others shake hands without end."""
    flood = ["wrk", "-t1", f"-c{FLOOD_CONNECTIONS}", f"-d{FLOOD_SECONDS}s", "-H", "Connection: close",
             server.url(USER_PATH)]
    longest = 0.0
    with contextlib.closing(measure.connect(server)) as connection:
        measure.expect(connection, USER_PATH, measure.USER)
        with measure.running(measure.on_core(measure.LOAD_CORE, flood)) as crowd:
            while crowd.poll() is None:
                began = time.monotonic()
                measure.expect(connection, USER_PATH, measure.USER)
                longest = max(longest, time.monotonic() - began)
                time.sleep(0.002)
    return longest * 1000


def handshakes(rounds: int) -> Outcome:
    rounds = max(1, rounds // 4)
    with measure.serving_all(["gyre-web-tls", "node-tls"]) as servers:
        panel = Panel.of("The longest wait of an open connection", "ms", [server.name for server in servers])
        for server in servers * 3:
            longest_wait(server)
        for server in interleaved(rounds, servers):
            panel.runs[server.name].append(longest_wait(server))
    return Outcome([panel], f"{rounds} rounds of {FLOOD_SECONDS} s each.", [])
