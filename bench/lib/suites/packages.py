"""npm packages, built-in operations and a large heap: under bin/gyre, from Java and on Node."""
import subprocess
import sys
import time
from statistics import geometric_mean

from .. import programs
from ..results import Outcome, Panel, Verdict, at_most, interleaved

SECONDS = 20
LIVE_OBJECTS = 5_000_000


def few(rounds: int) -> int:
    return max(1, rounds // 21)


def host() -> list[str]:
    """A JVM with no options."""
    command = [f"{programs.jdk()}/bin/java", "-cp", programs.class_path(), "dev.gyre.bench.PackageHost"]
    subprocess.run(command, check=True)
    return command


def repeat(command: list[str], job: str, seconds: int) -> tuple[str, float, float]:
    """The first result, the milliseconds until that, and those of one call in the second half."""
    began = time.monotonic()
    with subprocess.Popen([*command, job, str(seconds)], stdout=subprocess.PIPE, text=True) as run:
        first = run.stdout.readline()
        return first, (time.monotonic() - began) * 1000, float(run.stdout.read().split()[-1])


def mean_at_most(work: str, limit: float, panels: list[Panel], ours: str, peer: str) -> Verdict:
    ratio = geometric_mean(panel.median(ours) / panel.median(peer) for panel in panels)
    return Verdict(work, f"{limit:g} of `{peer}`", f"{ratio:.2f} of `{peer}`", ratio <= limit)


def packages(rounds: int) -> Outcome:
    driver = programs.script("repeat")
    commands = {"gyre": [programs.gyre(), driver], "gyre-separate": host(), "node": [programs.node(), driver]}
    colds, warms = [], []
    for job in sorted(programs.packages("bench/js/packages").parent.glob("*.js")):
        colds.append(Panel.of(f"{job.stem}: to the first result", "ms", list(commands)))
        warms.append(Panel.of(f"{job.stem}: one call, after {SECONDS // 2} s", "ms", list(commands)))
        results = set()
        for name in interleaved(few(rounds), list(commands)):
            result, cold, warm = repeat(commands[name], str(job), 4 if name == "node" else SECONDS)
            results.add(result)
            colds[-1].runs[name].append(cold)
            warms[-1].runs[name].append(warm)
        if len(results) > 1:
            sys.exit(f"The results of {job.name} differ.")
    empty = Panel("An empty call from Java", "µs",
                  {"gyre-separate": [1000 * repeat(commands["gyre-separate"], programs.script("nothing"), SECONDS)[2]]})
    micros = empty.median("gyre-separate")
    return Outcome([*colds, *warms, empty], f"{few(rounds)} run of each.",
                   [mean_at_most("Packages, to the first result", 10, colds, "gyre", "node"),
                    mean_at_most(f"Packages, after {SECONDS // 2} s", 7, warms, "gyre", "node"),
                    mean_at_most("The same, in a separate process", 1.2, warms, "gyre-separate", "gyre"),
                    Verdict(empty.title, "100 µs", f"{micros:.0f} µs", micros <= 100)])


def built_ins(rounds: int) -> Outcome:
    runtimes = {"gyre": [programs.gyre(), programs.script("builtins"), "8"],
                "node": [programs.node(), programs.script("builtins"), "1"]}
    panels: dict[str, Panel] = {}
    for name in interleaved(few(rounds), list(runtimes)):
        for line in subprocess.check_output(runtimes[name], text=True).splitlines():
            title, nanos = line.split("\t")
            panels.setdefault(title, Panel.of(f"`{title}`", "ns", list(runtimes))).runs[name].append(float(nanos))
    slowest = max(panels.values(), key=lambda panel: panel.against("node"))
    return Outcome(list(panels.values()), f"{few(rounds)} run of each, after 7 s of warm-up.",
                   [at_most("The slowest of ten built-in operations", 10, slowest, "node")])


def stalls(rounds: int) -> Outcome:
    runtimes = {"gyre": programs.gyre(), "node": programs.node()}
    panel = Panel.of("The longest stall", "ms", list(runtimes))
    for name in interleaved(few(rounds), list(runtimes)):
        command = [runtimes[name], programs.script("stalls"), str(SECONDS), str(LIVE_OBJECTS)]
        panel.runs[name].append(float(subprocess.check_output(command, text=True)))
    return Outcome([panel], f"{few(rounds)} run of {SECONDS} s.",
                   [at_most("The longest stall, with 1 GB live", 3, panel, "node")])
