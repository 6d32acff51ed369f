// Sorts events into lanes, and each lane into layers whose events do not overlap.
import { trace } from './model.js';

export const GUTTER = 116;
export const RULER = 24;

const FULL_HEIGHT = 25;
const EMPTY_HEIGHT = 15;
const GROUP_GAP = 5;

const LOOP_GROUPS = [
  { iteration: 'Iterations', main: 'Main' },
  {
    pending: 'Pending',
    idle: 'Idle',
    prepare: 'Prepare',
    poll: 'Poll',
    check: 'Check',
    close: 'Close',
    timers: 'Timers',
  },
  { ticks: 'Ticks', promises: 'Promise jobs' },
];

const laneKey = (event) => (event.kind === 'job' ? `pool ${event.thread}` : event.colour);

/** Waits lie under the callbacks beside them, which they would hide when merged with them. */
const layerOf = ({ kind, depth }) => (kind === 'wait' ? depth - 0.5 : depth);

function layOut() {
  const byLane = Map.groupBy(trace.events, laneKey);
  const threads = new Set(trace.runs.filter(({ kind }) => kind === 'job').map((job) => job.thread));
  const pool = [...threads].sort((a, b) => a - b).map((n) => [`pool ${n}`, `Pool thread ${n + 1}`]);
  const laid = new Map();
  let top = RULER;
  for (const group of [...LOOP_GROUPS.map(Object.entries), pool]) {
    group.forEach(([key, label], index) => {
      const events = byLane.get(key) ?? [];
      const layers = [...Map.groupBy(events, layerOf).values()];
      layers.sort((a, b) => layerOf(a[0]) - layerOf(b[0]));
      const height = events.length > 0 ? FULL_HEIGHT : EMPTY_HEIGHT;
      const startsGroup = index === 0;
      if (startsGroup) top += GROUP_GAP;
      laid.set(key, { label, colour: events[0]?.colour ?? key, layers, top, height, startsGroup });
      top += height;
    });
  }
  return laid;
}

const lanesByKey = layOut();

export const lanes = [...lanesByKey.values()];

export const lanesHeight = lanes.at(-1).top + lanes.at(-1).height + GROUP_GAP;

export const laneOf = (event) => lanesByKey.get(laneKey(event));
