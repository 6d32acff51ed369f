"""Draws measurements as bars: each panel from zero, on a scale of its own."""
from html import escape
from statistics import median

from .results import Panel, figure

WIDTH = 720
MARGIN = 24
BARS_LEFT = 150
BARS_WIDTH = 450
ROW = 28
BAR = 18

# The chart brings its own background, so it is legible even where the page's theme is not the
# browser's.
STYLE = """
text { font: 14px system-ui, sans-serif; fill: #1f2328 }
.load { font-weight: 600 }
.note { font-size: 12px; fill: #59636e }
.card { fill: #ffffff; stroke: #d1d9e0 }
.gyre { fill: #0969da }
.peer { fill: #9aa4af }
.range { stroke: #1f2328 }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc }
  .note { fill: #9198a1 }
  .card { fill: #0d1117; stroke: #3d444d }
  .gyre { fill: #4493f8 }
  .peer { fill: #656c76 }
  .range { stroke: #f0f6fc }
}
"""


def svg(panels: list[Panel]) -> str:
    y = 28
    shapes = [text(MARGIN, y, "Less is better. Bars are medians; lines span all rounds.", 'class="note"')]
    for panel in panels:
        y += ROW + 8
        shapes.append(text(MARGIN, y, panel.title, 'class="load"'))
        scale = BARS_WIDTH / (max(max(runs) for runs in panel.runs.values()) or 1)
        for name, runs in panel.runs.items():
            y += ROW
            shapes += row(y, name, runs, scale, panel.unit)
    height = y + MARGIN
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
        f' viewBox="0 0 {WIDTH} {height}" role="img">',
        f"<title>{escape('; '.join(panel.title for panel in panels))}</title>",
        f"<style>{STYLE}</style>",
        f'<rect class="card" x="0.5" y="0.5" width="{WIDTH - 1}" height="{height - 1}" rx="6"/>',
        *shapes,
        "</svg>\n"])


def row(baseline: int, name: str, runs: list[float], scale: float, unit: str) -> list[str]:
    middle = baseline - 5
    least, most = (BARS_LEFT + scale * cost for cost in (min(runs), max(runs)))
    return [
        text(BARS_LEFT - 10, baseline, name, 'text-anchor="end"'),
        f'<rect class="{"gyre" if name.startswith("gyre") else "peer"}" x="{BARS_LEFT}"'
        f' y="{middle - BAR // 2}" width="{scale * median(runs):.1f}" height="{BAR}" rx="2"/>',
        f'<path class="range" d="M{least:.1f} {middle}H{most:.1f}"/>',
        text(most + 8, baseline, f"{figure(median(runs))} {unit}", 'text-anchor="start"')]


def text(x: float, y: int, content: str, attribute: str) -> str:
    return f'<text x="{x:.0f}" y="{y}" {attribute}>{escape(content)}</text>'
