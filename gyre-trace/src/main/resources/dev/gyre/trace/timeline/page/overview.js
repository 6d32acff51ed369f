// The strip that shows how busy the loop was over the whole trace, and which part is in view.
import { byId, freshContext } from './dom.js';
import { trace } from './model.js';
import { colourOf } from './theme.js';
import { bounds, clamp, onRender, showRange, view } from './view.js';

const COLUMN = 3;
const overview = byId('overview');

let overviewColumns = [];

/** For each column, the share of its time that went to callbacks of each colour. */
function measureColumns(count) {
  const columns = Array.from({ length: count }, () => new Map());
  const position = (time) =>
    clamp(((time - bounds.from) / (bounds.to - bounds.from)) * count, 0, count);
  let counted = 0;
  for (const { kind, colour, start, end } of trace.runs) {
    if (kind === 'job' || end < counted) continue;
    const [from, to] = [position(start), position(end)];
    counted = end;
    for (let i = Math.floor(from); i <= to && i < count; i++) {
      columns[i].set(
        colour,
        (columns[i].get(colour) ?? 0) + Math.min(to, i + 1) - Math.max(from, i),
      );
    }
  }
  return columns;
}

function renderOverview() {
  const { clientWidth: width, clientHeight: height } = overview;
  const count = Math.floor(width / COLUMN);
  if (overviewColumns.length !== count) overviewColumns = measureColumns(count);
  const context = freshContext(overview);
  const place = (time) => ((time - bounds.from) / (bounds.to - bounds.from)) * width;
  overviewColumns.forEach((shares, i) => {
    let top = height;
    for (const [colour, share] of shares) {
      const tall = Math.max(2, share * (height - 8));
      top -= tall;
      context.fillStyle = colourOf(colour);
      context.fillRect(Math.round((i * width) / count), top, COLUMN - 1, tall);
    }
  });
  context.fillStyle = colourOf('alarm');
  for (const { start, end } of trace.findings) {
    context.fillRect(place(start), 1, Math.max(3, place(end) - place(start)), 3);
  }
  const [left, right] = [place(view.from), place(view.to)];
  context.fillStyle = colourOf('surface');
  context.globalAlpha = 0.6;
  context.fillRect(0, 0, left, height);
  context.fillRect(right, 0, width - right, height);
  context.globalAlpha = 1;
  context.strokeStyle = colourOf('accent');
  context.lineWidth = 1.5;
  context.beginPath();
  context.roundRect(left + 0.75, 0.75, Math.max(1, right - left - 1.5), height - 1.5, 6);
  context.stroke();
}

/** Dragging the part in view moves it, dragging elsewhere chooses a range, and a click centres. */
export function setUpOverview() {
  const timeUnder = ({ offsetX }) =>
    bounds.from + (offsetX / overview.clientWidth) * (bounds.to - bounds.from);
  let grab = null;
  overview.addEventListener('pointerdown', (pointer) => {
    overview.setPointerCapture(pointer.pointerId);
    const time = timeUnder(pointer);
    const isZoomed = view.to - view.from < 0.99 * (bounds.to - bounds.from);
    const slides = isZoomed && time >= view.from && time <= view.to;
    grab = { time, x: pointer.offsetX, from: view.from, to: view.to, slides };
    const half = (view.to - view.from) / 2;
    if (!slides) showRange(time - half, time + half);
  });
  overview.addEventListener('pointermove', (pointer) => {
    if (!grab || Math.abs(pointer.offsetX - grab.x) < COLUMN) return;
    const time = timeUnder(pointer);
    if (grab.slides) showRange(grab.from + time - grab.time, grab.to + time - grab.time);
    else showRange(Math.min(time, grab.time), Math.max(time, grab.time));
  });
  overview.addEventListener('lostpointercapture', () => (grab = null));
  onRender(renderOverview);
}
