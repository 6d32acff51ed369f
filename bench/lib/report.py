"""Turns outcomes into Markdown tables, and puts them in their page."""
import sys
from pathlib import Path

from . import chart
from .results import Outcome, Panel, Verdict, figure

TARGETS = "targets"


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def table(*header: str, rows: list[str]) -> str:
    return "\n".join([row(*header), "|---" * len(header) + "|", *rows])


def measurements(panels: list[Panel]) -> str:
    rows = []
    for panel in panels:
        for place, (name, runs) in enumerate(panel.runs.items()):
            ratio = panel.ratio(name) if place and panel.are_peers else None
            rows.append(row("" if place else panel.title, f"`{name}`", f"{figure(panel.median(name))} {panel.unit}",
                            f"{figure(min(runs))} to {figure(max(runs))}", "" if ratio is None else f"{ratio:.2f}"))
    return table("Work", "Program", "Median", "Range", "First ÷ this", rows=rows)


def verdict_row(suite: str, verdict: Verdict) -> str:
    result = "Met" if verdict.met else "**Missed**"
    return row(f"[{verdict.work}](#{suite})", verdict.target, verdict.measured, result)


def text(suite: str, outcome: Outcome) -> str:
    verdicts = "\n".join(verdict_row(suite, verdict) for verdict in outcome.verdicts)
    return f"{measurements(outcome.panels)}\n\n{outcome.method}\n\n{verdicts}\n"


def write(page: Path, suite: str, outcome: Outcome, all_suites: list[str]) -> None:
    """Rewrites the suite's section, its chart, and its rows among the targets."""
    picture = f"charts/{suite}.svg"
    (page.parent / picture).write_text(chart.svg(outcome.panels), encoding="utf-8")
    section = f"{measurements(outcome.panels)}\n\n{outcome.method}\n\n![Bar chart of the table above]({picture})"
    content = replace(page.read_text(encoding="utf-8"), suite, section)
    recorded = split(content, TARGETS)[1].splitlines()
    rows = []
    for name in all_suites:
        rows += ([verdict_row(suite, verdict) for verdict in outcome.verdicts] if name == suite
                 else [line for line in recorded if f"](#{name})" in line])
    targets = table("Work", "Target: at most", "Measured", "", rows=rows)
    page.write_text(replace(content, TARGETS, targets), encoding="utf-8")


def split(content: str, name: str) -> tuple[str, str, str]:
    start, end = f"<!-- bench/compare {name} -->", f"<!-- end of bench/compare {name} -->"
    before, _, rest = content.partition(start)
    inside, found, after = rest.partition(end)
    if not found:
        sys.exit(f"The page lacks the marks {start} and {end}")
    return before + start, inside, end + after


def replace(content: str, name: str, section: str) -> str:
    before, _, after = split(content, name)
    return f"{before}\n\n{section}\n\n{after}"
