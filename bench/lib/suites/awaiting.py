"""What straight-line Java costs: a handler that awaits, and one await alone."""
from .. import measure
from ..results import Outcome, Verdict, at_most, figure
from . import operations, throughput

SERVERS = ["gyre-await", "gyre-promise", "vertx-await", "helidon"]
MOST_NANOS = 300


def awaiting(rounds: int) -> Outcome:
    with measure.serving_all(SERVERS) as servers:
        for server in servers:
            measure.load(server, 3 * throughput.WARM_UP_SECONDS)
        requests = throughput.costs("CPU per request", servers, rounds)
    alone, handed_over = (cost.time for cost in operations.measured([
        operations.Work("One await", "awaits", 500_000, ("gyre",)),
        operations.Work("The same, with the loop on a virtual thread", "awaits", 2000, ("gyre-virtual",))], rounds))
    nanos = alone.median("gyre")
    return Outcome([requests, alone, handed_over], throughput.method(rounds), [
        at_most("HTTP hello that awaits", 1.3, requests, "gyre-promise"),
        at_most("The same", 1, requests),
        Verdict("One await", f"{MOST_NANOS} ns", f"{figure(nanos)} ns", nanos <= MOST_NANOS)])
