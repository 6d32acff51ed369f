"""Turns outcomes into Markdown tables, and puts them in their page."""
import sys
from pathlib import Path

from . import chart
from .results import Outcome, Panel, Verdict, figure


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


def verdict_line(verdict: Verdict) -> str:
    return f"{verdict.work}: {verdict.measured}; the target of {verdict.target} is {'met' if verdict.met else 'missed'}"


def text(outcome: Outcome) -> str:
    verdicts = "\n".join(verdict_line(verdict) for verdict in outcome.verdicts)
    return f"{measurements(outcome.panels)}\n\n{outcome.method}\n\n{verdicts}\n"


def write(page: Path, suite: str, outcome: Outcome) -> None:
    """Rewrites the suite's section and its chart."""
    picture = f"charts/{suite}.svg"
    (page.parent / picture).write_text(chart.svg(outcome.panels), encoding="utf-8")
    section = f"{measurements(outcome.panels)}\n\n{outcome.method}\n\n![Bar chart of the table above]({picture})"
    page.write_text(replace(page.read_text(encoding="utf-8"), suite, section), encoding="utf-8")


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
