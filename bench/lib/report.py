"""Turns measurements into a Markdown table, and puts it in its page."""
import sys
from pathlib import Path
from statistics import median

# Microseconds per request in each run, by load and then by server. The first server is the baseline.
Costs = dict[str, dict[str, list[float]]]


def table(costs: Costs) -> str:
    header = ["Server"]
    rows: dict[str, list[str]] = {}
    for load, servers in costs.items():
        header += [load, "Range", "Ratio"]
        baseline = median(next(iter(servers.values())))
        for name, runs in servers.items():
            rows.setdefault(name, [f"`{name}`"]).extend([
                f"{median(runs):.2f} µs",
                f"{min(runs):.2f} to {max(runs):.2f}",
                f"{median(runs) / baseline:.2f}"])
    lines = [f"| {' | '.join(cells)} |" for cells in [header, *rows.values()]]
    lines.insert(1, "|---" * len(header) + "|")
    return "\n".join(lines)


def replace_section(page: Path, name: str, text: str) -> None:
    start, end = f"<!-- {name} -->", f"<!-- end of {name} -->"
    before, _, rest = page.read_text(encoding="utf-8").partition(start)
    _, found, after = rest.partition(end)
    if not found:
        sys.exit(f"{page} lacks the marks {start} and {end}")
    page.write_text(f"{before}{start}\n\n{text}\n\n{end}{after}", encoding="utf-8")
