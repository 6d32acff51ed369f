// How one event came to run, in plain words. A sentence is an array of strings and events.
import { formatDuration, formatTime } from './format.js';
import { schedulerOf, trace } from './model.js';

/** A template tag that keeps the events in a sentence, so that they can become links. */
export const say = (texts, ...values) => texts.flatMap((text, i) => [text, values[i] ?? []].flat());

const QUEUES = {
  tick: 'in the tick queue, which is the first to be emptied when a callback returns',
  promise: 'in the promise job queue, which is emptied after the ticks',
  drain: 'in the promise job queue, which is emptied after the ticks',
  immediate: 'in the immediate queue for the check phase, which follows poll',
  pending: 'in the queue of deferred callbacks for the pending phase',
  close: 'in the closing queue for the close phase, which follows check',
  posted: 'in the inbox, which the poll phase empties after its I/O',
  pool: 'for the poll phase, where the loop collects finished jobs',
  job: 'in the pool’s queue for a thread',
};

const PURPOSES = {
  main: 'runs the program’s top level, its exit listeners, and the ticks and promise jobs they leave',
  pending: 'runs callbacks that an earlier step put off',
  idle: 'runs idle handles, which keep poll from waiting',
  prepare: 'runs prepare handles, just before poll',
  poll: 'asks the system for I/O, then runs the callbacks of what is ready',
  check: 'runs the immediates that were queued before it began',
  close: 'runs the callbacks of handles that have closed',
  timers: 'runs the timers that were due when it began, earliest deadline first',
};

export function whereItRan({ kind, thread, phase, iteration }) {
  if (kind === 'job') return `on pool thread ${thread + 1}`;
  if (kind === 'iteration') return 'on the loop';
  if (phase === 'main') return 'outside the loop’s phases';
  return `in the ${phase} phase ${iteration > 0 ? `of iteration ${iteration}` : 'outside any iteration'}`;
}

export function whoScheduled(event) {
  if (event.origin.outside) return 'code outside any callback';
  return schedulerOf(event) ?? 'an event that was dropped from the trace';
}

function originOf(event) {
  const { kind, origin, site } = event;
  if (kind === 'posted' && !origin) return say`Another thread, or the loop itself, posted it.`;
  if (kind === 'delivery')
    return say`It is a message or a receipt that ${whoScheduled(event)} handed out as it ran.`;
  if (!origin) return say`What scheduled it was not recorded.`;
  const [who, when] = [whoScheduled(event), formatTime(origin.at)];
  if (origin.link === 'repeat') return say`Its previous run, ${who}, armed it again at ${when}.`;
  if (origin.link === 'job') return say`Its job, ${who}, finished on the pool at ${when}.`;
  if (origin.link === 'noticed') {
    return say`The first of these jobs was queued by ${who}. They run as one batch, with any that they queue.`;
  }
  const verb = kind === 'io' || kind === 'handle' ? 'Its handle was created' : 'Scheduled';
  if (origin.link === 'on_behalf') {
    return say`${verb} at ${when} during ${who}, by Gyre${site ? ` as a step of what ${site.place} began` : ''}.`;
  }
  return say`${verb} at ${when} by ${who}${site.caller ? `, in ${site.caller}` : ''}.`;
}

function queueOf(event) {
  const { kind, origin, start, due } = event;
  if (kind === 'timer' && due !== null) {
    const lateness = start > due ? `${formatDuration(start - due)} after that` : 'on time';
    return say`It waited in the timer heap until its deadline, ${formatTime(due)}, and ran ${lateness}.`;
  }
  if (kind === 'io') {
    return say`The system reported it ready to ${trace.waits.get(event.iteration) ?? 'the poll'}.`;
  }
  if (kind === 'handle') return say`An active ${event.phase} handle runs once in every iteration.`;
  if (!origin || !QUEUES[kind]) return null;
  return say`It waited ${start > origin.at ? `${formatDuration(start - origin.at)} ` : ''}${QUEUES[kind]}.`;
}

function waitOf({ name, start, end, due, running }) {
  if (name.endsWith('no wait')) {
    return say`The loop only glanced at I/O: it had work ready, or no reason to wait.`;
  }
  const limit =
    due === null
      ? 'with no timer set, for as long as it took'
      : `for up to ${formatDuration(Math.max(0, due - start))}, until the nearest timer`;
  const outcome = running
    ? ''
    : due !== null && end >= due
      ? ' That time ran out.'
      : ' Something woke it.';
  return say`With nothing to run, the loop waited for I/O, ${limit}.${outcome}`;
}

/** The sentences that tell what an event is, what scheduled it, and where it waited. */
export function storyOf(event) {
  switch (event.kind) {
    case 'iteration':
      return [
        say`One turn of the loop: pending, idle, prepare, poll, check, close, then timers. Only poll is entered when it has nothing to run.`,
      ];
    case 'phase':
    case 'main':
      return [say`This ${event.kind === 'main' ? 'stage' : 'phase'} ${PURPOSES[event.phase]}.`];
    case 'wait':
      return [waitOf(event)];
    default:
      return [originOf(event), queueOf(event)].filter(Boolean);
  }
}
