// What the user is looking at, and the ways to change that. Changes are drawn once a frame.
import { GUTTER } from './lanes.js';
import { indexIn, isRun, schedulerOf, trace } from './model.js';

const NARROWEST = 200;
const MARGIN = (trace.end - trace.start) * 0.01;

export const bounds = {
  from: trace.start - MARGIN,
  to: Math.max(trace.end + MARGIN, trace.start + NARROWEST),
};

export const view = {
  ...bounds,
  /** Of the timeline, in pixels. */
  width: 0,
  selected: null,
  /** The event that the selected one is compared with. */
  held: null,
  /** Null unless there is a search. */
  matches: null,
  /** The run order, or what the search leaves of it. */
  listed: trace.runs,
};

const renderers = [];
let frameRequested = false;

export const onRender = (renderer) => renderers.push(renderer);

export function requestRender() {
  if (frameRequested) return;
  frameRequested = true;
  requestAnimationFrame(() => {
    frameRequested = false;
    renderers.forEach((render) => render());
  });
}

export const nanosPerPixel = () => (view.to - view.from) / Math.max(1, view.width - GUTTER);
export const xOf = (time) => GUTTER + (time - view.from) / nanosPerPixel();
export const timeAt = (x) => view.from + (x - GUTTER) * nanosPerPixel();
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export function showRange(from, to) {
  const span = clamp(to - from, NARROWEST, bounds.to - bounds.from);
  view.from = clamp((from + to - span) / 2, bounds.from, bounds.to - span);
  view.to = view.from + span;
  requestRender();
}

export const showAll = () => showRange(bounds.from, bounds.to);

export const panBy = (nanos) => showRange(view.from + nanos, view.to + nanos);

/** Keeps `anchor` where it is: by default the selected event if it is in sight, or the middle. */
export function zoomBy(factor, anchor = defaultAnchor()) {
  const allowed = Math.max(factor, NARROWEST / (view.to - view.from));
  showRange(anchor - (anchor - view.from) * allowed, anchor + (view.to - anchor) * allowed);
}

function defaultAnchor() {
  const start = view.selected?.start;
  return start >= view.from && start <= view.to ? start : (view.from + view.to) / 2;
}

export function showAround({ start, end }, margins = 0.25) {
  // Under a virtual clock an event may take no time, and so gives no scale.
  const margin = (end - start) * margins || (view.to - view.from) / 2;
  showRange(start - margin, end + margin);
}

/** Moves the view no more than it takes to make the event visible. */
function reveal(event) {
  const span = view.to - view.from;
  const duration = event.end - event.start;
  if (duration > 0 && duration < 2 * nanosPerPixel()) showAround(event, 15);
  else if (duration > span) showAround(event);
  else if (event.start < view.from || event.end > view.to)
    showAround(event, (span / duration - 1) / 2);
}

export function select(event) {
  view.selected = event;
  requestRender();
}

export function goTo(event) {
  if (!event) return;
  select(event);
  reveal(event);
}

export function step(by) {
  const { listed, selected } = view;
  const index = selected ? indexIn(listed, selected.id) : 0;
  // From an event that is not listed, the next one is a step already.
  const offset = by > 0 && listed[index] !== selected ? by - 1 : by;
  goTo(listed[clamp(index + offset, 0, listed.length - 1)]);
}

export const goToScheduler = () => goTo(view.selected && schedulerOf(view.selected));

export function hold(event) {
  view.held = event && isRun(event) ? event : null;
  requestRender();
}

export const toggleHold = () => hold(view.held ? null : view.selected);

export function search(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const isMatch = ({ name, kind, site }) => {
    const text = `${name} ${kind} ${site?.place ?? ''} ${site?.caller ?? ''}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  view.listed = words.length > 0 ? trace.runs.filter(isMatch) : trace.runs;
  view.matches = words.length > 0 ? new Set(view.listed) : null;
  requestRender();
}
