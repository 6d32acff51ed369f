"""What a suite measures, and how that is judged."""
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import TypeVar

T = TypeVar("T")


@dataclass
class Panel:
    """One kind of work: each program's figure in each round. Less is better, and Gyre comes first."""
    title: str
    unit: str
    runs: dict[str, list[float]] = field(default_factory=dict)
    are_peers: bool = True

    @staticmethod
    def of(title: str, unit: str, names: Sequence[str]) -> "Panel":
        return Panel(title, unit, {name: [] for name in names})

    def median(self, name: str) -> float:
        return median(self.runs[name])

    def ratio(self, name: str) -> float | None:
        """The first program's figure over this one's. Taken round by round, which cancels drift."""
        pairs = list(zip(next(iter(self.runs.values())), self.runs[name]))
        return median(ours / theirs for ours, theirs in pairs) if all(theirs > 0 for _, theirs in pairs) else None

    def against(self, peer: str) -> float:
        return self.ratio(peer) or sys.exit(f"{self.title}: there is no ratio to {peer}")

    def best_peer(self) -> str:
        return max((name for name in self.runs if not name.startswith("gyre")), key=self.against)


@dataclass(frozen=True)
class Verdict:
    work: str
    target: str
    measured: str
    met: bool


@dataclass(frozen=True)
class Outcome:
    panels: list[Panel]
    method: str
    verdicts: list[Verdict]


Suite = Callable[[int], Outcome]


def at_most(work: str, limit: float, panel: Panel, peer: str | None = None) -> Verdict:
    """Beside the named peer, or else the best."""
    beside = peer or panel.best_peer()
    ratio = panel.against(beside)
    target = f"{limit:.2g} of " + (f"`{peer}`" if peer else "the best peer")
    return Verdict(work, target, f"{ratio:.2f} of `{beside}`", ratio <= limit)


def interleaved(rounds: int, cases: Sequence[T]) -> Iterator[T]:
    """Every other round goes backwards, so that no case always follows the same one."""
    for number in range(rounds):
        yield from cases[::-1] if number % 2 else cases


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 or value == 0 else f"{value:#.3g}" if value >= 1 else f"{value:.2f}"
