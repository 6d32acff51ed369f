// The timeline's canvas, and what the pointer does on it.
import { paintSelection } from './arrows.js';
import { byId, freshContext } from './dom.js';
import { GUTTER, lanes, lanesHeight } from './lanes.js';
import { firstIndex, isRun } from './model.js';
import { paintEvents, paintFindings, paintGutter, paintRuler } from './paint.js';
import { hideTooltip, showTooltip } from './tooltip.js';
import {
  hold,
  nanosPerPixel,
  onRender,
  panBy,
  select,
  showAround,
  timeAt,
  view,
  zoomBy,
} from './view.js';

const REACH = 3;
const timeline = byId('timeline');

function renderTimeline() {
  view.width = timeline.clientWidth;
  const context = freshContext(timeline);
  context.textBaseline = 'middle';
  paintRuler(context);
  paintFindings(context);
  const drawn = paintEvents(context);
  paintSelection(context);
  paintGutter(context);
  Object.assign(timeline.dataset, { drawn, from: view.from, to: view.to });
}

/** The innermost event at the pointer, or within a few pixels, so that thin ones can be hit. */
function eventAt({ offsetX, offsetY }) {
  const lane = lanes.find(({ top, height }) => offsetY >= top && offsetY < top + height);
  if (!lane || offsetX < GUTTER) return null;
  const time = timeAt(offsetX);
  const distance = ({ start, end }) => Math.max(0, start - time, time - end);
  const near = lane.layers.toReversed().flatMap((events) => {
    const next = firstIndex(events, (event) => event.end >= time);
    const around = events.slice(Math.max(0, next - 1), next + 1);
    return around
      .filter((event) => distance(event) <= REACH * nanosPerPixel())
      .sort((a, b) => distance(a) - distance(b));
  });
  return near.find(isRun) ?? near[0] ?? null;
}

export function pick(event, { shiftKey }) {
  if (shiftKey && !view.held) hold(view.selected);
  select(event);
}

function onWheel(wheel) {
  // Over the lanes' names, the wheel scrolls them.
  if (wheel.offsetX < GUTTER) return;
  wheel.preventDefault();
  hideTooltip();
  const scale = wheel.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
  if (wheel.shiftKey || Math.abs(wheel.deltaX) > Math.abs(wheel.deltaY)) {
    panBy((wheel.deltaX || wheel.deltaY) * scale * nanosPerPixel());
  } else {
    zoomBy(Math.exp(wheel.deltaY * scale * (wheel.ctrlKey ? 0.01 : 0.003)), timeAt(wheel.offsetX));
  }
}

export function setUpTimeline() {
  let drag = null;
  timeline.style.height = `${lanesHeight}px`;
  timeline.addEventListener('wheel', onWheel, { passive: false });
  timeline.addEventListener('pointerdown', (pointer) => {
    if (pointer.button !== 0) return;
    timeline.setPointerCapture(pointer.pointerId);
    drag = { x: pointer.clientX, moved: false };
  });
  timeline.addEventListener('pointermove', (pointer) => {
    if (drag && (drag.moved || Math.abs(pointer.clientX - drag.x) > REACH)) {
      panBy((drag.x - pointer.clientX) * nanosPerPixel());
      drag = { x: pointer.clientX, moved: true };
    }
    const event = drag?.moved ? null : eventAt(pointer);
    timeline.style.cursor = event ? 'pointer' : drag ? 'grabbing' : 'grab';
    if (event) showTooltip(event, pointer);
    else hideTooltip();
  });
  timeline.addEventListener('pointerup', (pointer) => {
    const event = drag && !drag.moved && eventAt(pointer);
    if (event) pick(event, pointer);
  });
  timeline.addEventListener('lostpointercapture', () => (drag = null));
  timeline.addEventListener('pointerleave', hideTooltip);
  timeline.addEventListener('dblclick', (pointer) => {
    const event = eventAt(pointer);
    if (event) showAround(event);
  });
  onRender(renderTimeline);
}
