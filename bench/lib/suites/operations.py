"""What the loop's small operations cost. Operations.java describes the work."""
import contextlib
import math
from dataclasses import dataclass

from .. import measure, programs
from ..results import Outcome, Panel, Verdict, at_most, figure, interleaved

WARM_UP_ROUNDS = 4
MILLION = 1_000_000


@dataclass(frozen=True)
class Work:
    title: str
    name: str
    count: int
    workers: tuple[str, ...]
    batch: int = 1


@dataclass(frozen=True)
class Costs:
    time: Panel
    cpu: Panel
    allocated: list[float]


def measured(works: list[Work], rounds: int) -> list[Costs]:
    """One process of each program does all the work, so its compiler sees a mix, as in real use."""
    costs = {work: Costs(Panel.of(work.title, "ns", work.workers),
                         Panel.of("The same, CPU of all threads", "ns", work.workers), []) for work in works}
    cases = [(work, name) for work in works for name in work.workers]
    commands = {name: programs.WORKERS[name]() for _, name in cases}
    with contextlib.ExitStack() as stack:
        workers = {name: stack.enter_context(measure.running(command)) for name, command in commands.items()}
        for turn, (work, name) in enumerate(interleaved(WARM_UP_ROUNDS + rounds, cases)):
            worker = workers[name]
            before = measure.cpu_seconds(worker.pid)
            print(work.name, work.count, work.batch, file=worker.stdin)
            nanos, *allocated = (int(word) / work.count for word in measure.answer(worker).split())
            if turn >= WARM_UP_ROUNDS * len(cases):
                costs[work].time.runs[name].append(nanos)
                costs[work].cpu.runs[name].append((measure.cpu_seconds(worker.pid) - before) * 1e9 / work.count)
                costs[work].allocated.extend(allocated if name == "gyre" else [])
    return list(costs.values())


def method(rounds: int) -> str:
    return f"The time of one operation, in {rounds} rounds after {WARM_UP_ROUNDS} to warm up."


def scheduling(rounds: int) -> Outcome:
    immediates, ticks, jobs, stat, posts, echo = measured([
        Work("Chain of immediates", "immediates", 200_000, ("gyre", "gyre-epoll", "node")),
        Work("Chain of ticks", "ticks", 2 * MILLION, ("gyre", "node")),
        Work("Chain of promise jobs", "jobs", 2 * MILLION, ("gyre", "node")),
        Work("Serial stat through the pool", "stat", 10_000, ("gyre", "node", "libuv")),
        Work("Tasks posted from another thread", "posts", 2 * MILLION, ("gyre", "netty", "activej"), 100_000),
        Work("A read and a write", "echo", 20_000, ("gyre",))], rounds)
    allocation = Panel("Gyre's allocation for one", "bytes", {
        "immediate": immediates.allocated, "tick": ticks.allocated, "promise job": jobs.allocated,
        "read and write": echo.allocated}, are_peers=False)
    most = round(max(allocation.median(name) for name in ("immediate", "tick", "read and write")))
    return Outcome(
        [immediates.time, ticks.time, jobs.time, stat.time, stat.cpu, posts.time, allocation], method(rounds),
        [*(at_most(cost.time.title, limit, cost.time, "node")
           for cost, limit in ((immediates, 1 / 4), (ticks, 1 / 4), (jobs, 1 / 2), (stat, 1 / 1.5))),
         at_most(posts.time.title, 1, posts.time),
         Verdict("Allocation for a read, write, tick or immediate", "32 bytes", f"{figure(most)} bytes", most <= 32)])


def timers(rounds: int) -> Outcome:
    rounds = max(1, rounds // 2)
    few, _, many = panels = [cost.time for cost in measured(
        [Work(f"Arm and cancel, {batch:,} at a time", "timers", MILLION, ("gyre", "node", "libuv", "netty"), batch)
         for batch in (100, 10_000, MILLION)], rounds)]
    growth, limit = many.median("gyre") / few.median("gyre"), math.log(MILLION, 100)
    return Outcome(panels, method(rounds), [
        at_most("Arm and cancel 1,000,000 timers", 1, many), at_most("The same", 1 / 4, many, "node"),
        Verdict("From 100 to 1,000,000 timers", f"{limit:.0f} times the cost, as log n",
                f"{growth:.2f} times", growth <= limit)])
