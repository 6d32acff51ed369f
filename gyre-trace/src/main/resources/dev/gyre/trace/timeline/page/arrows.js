// Outlines the chosen events, with arrows from what scheduled the selected one and to what it scheduled.
import { laneOf } from './lanes.js';
import { scheduledBy, schedulerOf } from './model.js';
import { boxOf } from './paint.js';
import { colourOf } from './theme.js';
import { clamp, view, xOf } from './view.js';

const MOST_ARROWS = 40;
const CHAIN_LENGTH = 8;

/** In pixels. Shorter arrows further up the chain would only make a knot. */
const SHORTEST_EARLIER = 36;

let arrowCache = { of: null, incoming: [], outgoing: [] };

/** An arrow is known by the event at its head. */
function arrowsOf(selected) {
  if (arrowCache.of !== selected) {
    const incoming = [];
    for (
      let head = selected;
      schedulerOf(head) && incoming.length < CHAIN_LENGTH;
      head = schedulerOf(head)
    ) {
      incoming.push(head);
    }
    arrowCache = { of: selected, incoming, outgoing: scheduledBy(selected).slice(0, MOST_ARROWS) };
  }
  return arrowCache;
}

function pointOf(event, time) {
  const { top, height } = laneOf(event);
  return [clamp(xOf(time), -view.width, 2 * view.width), top + height / 2];
}

function paintArrow(context, head, shortest = 0) {
  const [fromX, fromY] = pointOf(schedulerOf(head), head.origin.at);
  const [toX, toY] = pointOf(head, head.start);
  if (Math.hypot(toX - fromX, toY - fromY) < shortest) return;
  const bend = clamp((toX - fromX) / 2, fromY === toY ? 7 : 14, 120);
  const lift = fromY === toY && toX - fromX > SHORTEST_EARLIER ? 22 : 0;
  context.beginPath();
  context.moveTo(fromX, fromY);
  context.bezierCurveTo(fromX + bend / 2, fromY - lift, toX - bend, toY - lift, toX - 7, toY);
  context.stroke();
  context.beginPath();
  context.arc(fromX, fromY, 2.5, 0, 2 * Math.PI);
  context.moveTo(toX - 1, toY);
  context.lineTo(toX - 8, toY - 4);
  context.lineTo(toX - 8, toY + 4);
  context.fill();
}

function paintOutline(context, event, dashes) {
  const { x, y, width, height } = boxOf(event);
  context.setLineDash(dashes);
  context.beginPath();
  context.roundRect(x - 2, y - 2, width + 3, height + 4, 4);
  context.stroke();
  context.setLineDash([]);
}

export function paintSelection(context) {
  context.strokeStyle = context.fillStyle = colourOf('text');
  context.lineWidth = 1.5;
  if (view.held) paintOutline(context, view.held, [3, 3]);
  if (view.selected) {
    paintOutline(context, view.selected, []);
    const { incoming, outgoing } = arrowsOf(view.selected);
    incoming.forEach((head, age) => {
      context.globalAlpha = age === 0 ? 1 : 0.5;
      paintArrow(context, head, age === 0 ? 0 : SHORTEST_EARLIER);
    });
    context.globalAlpha = 0.8;
    context.strokeStyle = context.fillStyle = colourOf('accent');
    outgoing.forEach((head) => paintArrow(context, head));
  }
  context.globalAlpha = context.lineWidth = 1;
}
