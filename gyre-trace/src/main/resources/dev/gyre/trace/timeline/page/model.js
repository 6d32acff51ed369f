// The recorded events, read from the rows that PageData.java writes.
import { byId } from './dom.js';

const NONE = -1;
const STRUCTURE = new Set(['iteration', 'phase', 'wait']);
const OWN_COLOURS = {
  iteration: 'iteration',
  tick: 'ticks',
  promise: 'promises',
  drain: 'promises',
  job: 'pool',
};

export const isMicrotask = ({ kind }) => kind === 'tick' || kind === 'promise' || kind === 'drain';

/** Whether it is code that ran, and not a part of the loop around such code. */
export const isRun = (event) => !STRUCTURE.has(event.kind);

/** The first index whose item passes a test that all later items pass too. */
export function firstIndex(items, passes, from = 0) {
  let [low, high] = [from, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

function readEvent(row, { texts, sites, end }, zero) {
  const [id, kind, name, thread, depth, iteration, phase, start, duration, due] = row;
  const [link, by, at, nextId, site] = row.slice(10);
  return {
    id,
    kind: texts[kind],
    name: texts[name],
    thread,
    depth,
    iteration,
    phase: texts[phase],
    start: start - zero,
    end: (duration === NONE ? end : start + duration) - zero,
    running: duration === NONE,
    due: due === NONE ? null : due - zero,
    origin:
      link === undefined
        ? null
        : { link: texts[link], by, at: at - zero, nextId, outside: by === NONE },
    site: sites[site] ?? null,
    colour: OWN_COLOURS[texts[kind]] ?? texts[phase],
  };
}

function readTrace() {
  const { rows, tables } = JSON.parse(byId('trace').textContent);
  // A JavaScript engine's start is no part of its program, and would leave the timeline half empty.
  const zero = rows.length > 0 && tables.texts[rows[0][1]] === 'main' ? rows[0][7] : 0;
  const events = rows.map((row) => readEvent(row, tables, zero));
  const end = tables.end - zero;
  // What ran before the oldest end may be incomplete.
  const oldestEnd = events.reduce((least, event) => Math.min(least, event.end), end);
  const start = tables.dropped > 0 ? oldestEnd : (events[0]?.start ?? 0);
  return {
    ...tables,
    events,
    start,
    end: Math.max(end, start + 1),
    findings: tables.findings.map((found) => ({
      ...found,
      start: found.start - zero,
      end: found.end - zero,
    })),
    runs: events.filter(isRun),
    waits: new Map(
      events.filter(({ kind }) => kind === 'wait').map((wait) => [wait.iteration, wait]),
    ),
  };
}

export const trace = readTrace();

export const indexIn = (events, id) => firstIndex(events, (event) => event.id >= id);

export function eventWithId(id) {
  const found = trace.events[indexIn(trace.events, id)];
  return found?.id === id ? found : null;
}

export const schedulerOf = (event) => event.origin && eventWithId(event.origin.by);

const runsByScheduler = Map.groupBy(trace.runs, ({ origin }) => origin?.by);

export const scheduledBy = (event) => runsByScheduler.get(event.id) ?? [];

/** Whether the loop learns of it in the poll phase, and not when it is scheduled. */
export const isPolled = ({ kind }) => kind === 'io' || kind === 'pool' || kind === 'posted';

/** Whether `event`, which ran later, was already in its queue when `other` began. */
export function wasWaiting(event, other) {
  const queued = event.origin !== null && event.origin.nextId <= other.id;
  if (event.kind !== 'io') return queued;
  return event.iteration === other.iteration && other.phase === 'poll' && (queued || !event.origin);
}

/** For each run, the first id at which it or any later run was waiting. A search can stop there. */
function findHorizons() {
  const horizons = new Float64Array(trace.runs.length + 1).fill(Infinity);
  for (let i = trace.runs.length - 1; i >= 0; i--) {
    const { kind, iteration, origin } = trace.runs[i];
    const since = kind === 'io' ? (trace.waits.get(iteration)?.id ?? 0) : origin?.nextId;
    horizons[i] = Math.min(horizons[i + 1], since ?? Infinity);
  }
  return horizons;
}

const runHorizons = findHorizons();

/** The loop and the pool each have queues of their own. */
const onSameSide = (one, other) => (one.kind === 'job') === (other.kind === 'job');

/** What was in a queue as `event` began, and ran later. */
export function waitingAt(event) {
  const waiting = [];
  for (let i = indexIn(trace.runs, event.id + 1); runHorizons[i] <= event.id; i++) {
    const other = trace.runs[i];
    if (onSameSide(event, other) && wasWaiting(other, event)) waiting.push(other);
  }
  return waiting;
}

export function nextAfter(event) {
  let i = indexIn(trace.runs, event.id + 1);
  while (i < trace.runs.length && !onSameSide(event, trace.runs[i])) i++;
  return trace.runs[i];
}
