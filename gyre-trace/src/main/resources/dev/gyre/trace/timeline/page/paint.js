// Paints the ruler and the lanes. The work depends on the pixels, not on the number of events.
import { shortPlace } from './dom.js';
import { formatTime } from './format.js';
import { GUTTER, RULER, laneOf, lanes, lanesHeight } from './lanes.js';
import { firstIndex, isRun, trace } from './model.js';
import { canvasFont, colourOf } from './theme.js';
import { clamp, nanosPerPixel, timeAt, view, xOf } from './view.js';

const THINNEST = 2;
const LABEL_SPACING = 110;
const NARROWEST_LABELLED = 22;
const FILL_ALPHA = { iteration: 0.22, phase: 0.14 };

/** Where an event is, cut off a little outside the canvas. */
export function boxOf(event) {
  const { top, height } = laneOf(event);
  const inset = event.kind === 'phase' ? 1 : event.kind === 'delivery' ? 6 : 3;
  const x = clamp(xOf(event.start), GUTTER - 20, view.width + 20);
  const right = clamp(xOf(event.end), GUTTER - 20, view.width + 20);
  return { x, y: top + inset, width: Math.max(THINNEST, right - x), height: height - 2 * inset };
}

function labelOf(event) {
  if (event.kind === 'iteration') return `${event.iteration}`;
  const place = event.site ? `  ${shortPlace(event.site)}` : '';
  return `${event.name}${place}${event.running ? '  (still running)' : ''}`;
}

function paintLabel(context, event, box, isDimmed) {
  const left = Math.max(box.x, GUTTER) + 5;
  const room = box.x + box.width - left - 3;
  const label = labelOf(event);
  const width = context.measureText(label).width;
  const fitting = Math.floor((label.length * room) / width) - 2;
  if (width > room && (fitting < 3 || event.kind === 'iteration')) return;
  context.fillStyle = colourOf(isRun(event) && !isDimmed ? 'on-colour' : 'muted');
  context.fillText(
    width > room ? `${label.slice(0, fitting)}…` : label,
    left,
    box.y + box.height / 2 + 0.5,
    room,
  );
}

function paintEvent(context, event, box, isDimmed) {
  const { x, y, width, height } = box;
  context.fillStyle = colourOf(event.colour);
  context.globalAlpha = (FILL_ALPHA[event.kind] ?? 1) * (isDimmed ? 0.2 : 1);
  if (event.kind === 'wait') {
    context.globalAlpha = 0.5;
    context.fillRect(x, y + height - 1, width, 1);
  } else if (width < 6) {
    context.fillRect(x, y, width, height);
  } else {
    context.beginPath();
    context.roundRect(x, y, width - 1, height, 3);
    context.fill();
    context.strokeStyle = colourOf('surface');
    if (event.kind === 'delivery') context.stroke();
  }
  context.globalAlpha = 1;
  if (width >= NARROWEST_LABELLED && event.kind !== 'phase')
    paintLabel(context, event, box, isDimmed);
}

/** Events that end within the pixels of a thin one are merged into it. Returns how many it drew. */
function paintLayer(context, events, isDimmed) {
  let drawn = 0;
  let index = firstIndex(events, (event) => event.end >= view.from);
  while (index < events.length && events[index].start <= view.to) {
    const box = boxOf(events[index]);
    if (box.width === THINNEST) box.x = Math.floor(box.x);
    paintEvent(context, events[index], box, isDimmed);
    drawn++;
    const covered = timeAt(box.x + box.width + (box.width === THINNEST ? 1 : 0));
    index = firstIndex(events, (event) => event.end > covered, index + 1);
  }
  return drawn;
}

let matchLayers = { of: null, layers: [] };

/** Matches are painted again on top, or the events that they are merged with would hide them. */
function layersOfMatches() {
  if (matchLayers.of !== view.matches) {
    const layers = lanes.flatMap((lane) => lane.layers);
    const matching = layers.map((events) => events.filter((event) => view.matches.has(event)));
    matchLayers = { of: view.matches, layers: matching };
  }
  return matchLayers.layers;
}

export function paintEvents(context) {
  context.font = canvasFont(500);
  let drawn = 0;
  for (const lane of lanes) {
    for (const events of lane.layers) drawn += paintLayer(context, events, view.matches !== null);
  }
  for (const events of view.matches ? layersOfMatches() : [])
    drawn += paintLayer(context, events, false);
  return drawn;
}

export function paintRuler(context) {
  const least = nanosPerPixel() * LABEL_SPACING;
  const power = 10 ** Math.floor(Math.log10(least));
  const spacing = [1, 2, 5, 10].map((n) => n * power).find((each) => each >= least);
  context.font = canvasFont(400);
  for (let n = Math.max(0, Math.ceil(view.from / spacing)); n * spacing <= view.to; n++) {
    const x = Math.round(xOf(n * spacing));
    context.fillStyle = colourOf('line');
    context.fillRect(x, 6, 1, lanesHeight);
    context.fillStyle = colourOf('muted');
    context.fillText(formatTime(n * spacing, spacing), x + 5, RULER / 2 + 1);
  }
}

export function paintFindings(context) {
  context.fillStyle = colourOf('alarm');
  for (const { start, end } of trace.findings) {
    const x = clamp(xOf(start), -10, view.width);
    const width = Math.max(THINNEST, clamp(xOf(end), -10, view.width) - x);
    context.fillRect(x, RULER, width, 2);
    context.globalAlpha = 0.06;
    context.fillRect(x, RULER, width, lanesHeight);
    context.globalAlpha = 1;
  }
}

export function paintGutter(context) {
  context.fillStyle = colourOf('surface');
  context.fillRect(0, 0, GUTTER, lanesHeight);
  context.fillStyle = colourOf('line');
  context.fillRect(GUTTER - 1, 0, 1, lanesHeight);
  for (const { label, colour, layers, top, height, startsGroup } of lanes) {
    const isEmpty = layers.length === 0;
    context.fillStyle = colourOf('line');
    if (startsGroup) context.fillRect(0, top - 3, view.width, 1);
    context.fillStyle = colourOf(isEmpty ? 'line' : colour);
    context.beginPath();
    context.roundRect(13, top + height / 2 - 4, 8, 8, 2.5);
    context.fill();
    context.font = canvasFont(isEmpty ? 400 : 600);
    context.fillStyle = colourOf(isEmpty ? 'muted' : 'text');
    context.fillText(label, 27, top + height / 2 + 0.5, GUTTER - 31);
  }
}
