"""What a request costs a busy server."""
from .. import measure
from ..measure import Server
from ..results import Outcome, Panel, Verdict, at_most, interleaved

WARM_UP_SECONDS = 5
SECONDS = 0.5
DEPTH = 16
HTTP_SERVERS = ["gyre", "gyre-epoll", "activej", "vertx-epoll", "vertx-uring", "node"]


def costs(title: str, servers: list[Server], rounds: int, seconds: float = SECONDS, **shape: int | str) -> Panel:
    panel = Panel.of(title, "µs", [server.name for server in servers])
    for server in interleaved(rounds, servers):
        panel.runs[server.name].append(measure.load(server, seconds, **shape).micros_per_request)
    return panel


def plain_and_pipelined(names: list[str], rounds: int) -> list[Panel]:
    with measure.serving_all(names) as servers:
        for server in servers:
            measure.greeted(server, DEPTH).close()
            for depth in DEPTH, 1, DEPTH:
                measure.load(server, WARM_UP_SECONDS, depth)
        return [costs("CPU per request", servers, rounds),
                costs(f"The same, pipelined {DEPTH} deep", servers, rounds, depth=DEPTH)]


def method(rounds: int) -> str:
    return f"{rounds} rounds of {SECONDS} s each."


def tcp(rounds: int) -> Outcome:
    rounds *= 3  # The programs differ by less than single rounds do.
    with measure.serving_all(["gyre-tcp", "gyre-tcp-epoll", "libuv"]) as servers:
        for server in servers:
            measure.load(server, 2 * WARM_UP_SECONDS)
        panel = costs("CPU per request", servers, rounds)
    return Outcome([panel], method(rounds), [at_most("TCP responder", 1, panel, "libuv")])


def http(rounds: int) -> Outcome:
    plain, pipelined = panels = plain_and_pipelined(HTTP_SERVERS, rounds)
    return Outcome(panels, method(rounds),
                   [at_most("HTTP hello", 0.9, plain), at_most("HTTP hello, pipelined", 0.8, pipelined)])


def diagnostics(rounds: int) -> Outcome:
    return Outcome(plain_and_pipelined(["gyre-watched", "gyre", "gyre-again"], rounds), method(rounds), [])


def connections(rounds: int) -> Outcome:
    """Takes the difference of a long and a short load, so that connecting and closing cancel out."""
    rounds, short, long = max(1, rounds // 4), 1.5, 4
    names = ["gyre-tcp", "libuv"]
    panels = {count: Panel.of(f"CPU per request, {count:,} connections", "µs", names) for count in (100, 1000, 10_000)}
    with measure.serving_all(names) as servers:
        for server in servers:
            measure.load(server, WARM_UP_SECONDS, connections=max(panels))
        for count, server in interleaved(rounds, [(count, server) for count in panels for server in servers]):
            loads = {seconds: measure.load(server, seconds, connections=count) for seconds in (short, long)}
            requests = [load.requests_per_second * seconds for seconds, load in loads.items()]
            micros = [load.micros_per_request * done for load, done in zip(loads.values(), requests)]
            panels[count].runs[server.name].append((micros[1] - micros[0]) / (requests[1] - requests[0]))
    ours, theirs = (panels[10_000].median(name) / panels[100].median(name) for name in names)
    verdict = Verdict("From 100 to 10,000 connections", "1.1 times the cost",
                      f"{ours:.2f} times; `libuv` {theirs:.2f}", ours <= 1.1)
    return Outcome(list(panels.values()), f"{rounds} rounds, each a load of {long} s less one of {short} s.", [verdict])
