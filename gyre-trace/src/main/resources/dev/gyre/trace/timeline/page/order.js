// Why one event ran before another, from the loop's rules and the recorded facts.
// Throughout, `first` began before `later`, and "it" in a sentence is `later`.
import { formatDuration, formatTime } from './format.js';
import { isMicrotask, isPolled, schedulerOf, wasWaiting } from './model.js';
import { say, whereItRan, whoScheduled } from './story.js';

function microtaskRule(first, later) {
  if (first.kind === 'tick') {
    return later.kind === 'tick'
      ? say`Ticks run in the order in which they were queued, and it was queued later.`
      : say`All ticks run before any promise job, whichever was queued first.`;
  }
  if (later.kind === 'tick') {
    return say`Once promise jobs are running, their queue is emptied before ticks get another turn.`;
  }
  if (first.kind === later.kind) {
    return say`Promise jobs run in the order in which they were queued, and it was queued later.`;
  }
  return first.kind === 'promise'
    ? say`Java’s promise jobs, Gyre’s internal steps among them, run before JavaScript’s.`
    : say`JavaScript’s promise jobs all run before Java’s get another turn.`;
}

function timerRule(first, later) {
  if (first.kind === 'timer') {
    return later.due === first.due
      ? say`Timers with the same deadline run in the order in which they were started, and it was started later.`
      : say`Timers run in the order of their deadlines, and its deadline was ${formatDuration(later.due - first.due)} later.`;
  }
  return later.due > first.start
    ? say`It was not due for another ${formatDuration(later.due - first.start)}.`
    : say`It was due, but timers run only in the timers phase, and the loop had yet to get there from ${first.phase}.`;
}

function pollRule(first, later) {
  if (first.iteration === later.iteration && first.phase === 'poll') {
    if (later.kind !== 'posted') {
      return say`The same poll reported both, and I/O and pool results run in the order reported. No rule fixes that order.`;
    }
    return first.kind === 'posted'
      ? say`Posted tasks run in the order in which they were posted.`
      : say`Posted tasks run after the I/O of the same poll.`;
  }
  return say`The loop hears of ${later.kind === 'io' ? 'I/O' : 'it'} only in the poll phase, and the poll that reported it came later, in iteration ${later.iteration}.`;
}

function phaseRule(first, later) {
  if (first.phase === later.phase && first.iteration === later.iteration) {
    if (first.kind === 'immediate' && later.kind === 'handle')
      return say`Check handles run after the immediates.`;
    if (first.kind === 'handle') return say`A phase runs its active handles one after another.`;
    return say`The ${later.phase} phase runs its queue in order, and it was queued later.`;
  }
  if (first.phase === later.phase) {
    return say`A phase runs only what was queued when it began, so it had to wait for iteration ${later.iteration}.`;
  }
  if (first.phase === 'poll' && later.kind === 'immediate') {
    return say`Immediates run in the check phase, which comes after poll.`;
  }
  if (first.kind === 'timer' && first.iteration === 0) {
    return say`Timers that are already due run once before the first iteration, and so before the ${later.phase} phase.`;
  }
  return first.iteration === later.iteration
    ? say`It runs in the ${later.phase} phase, which comes after ${first.phase}.`
    : say`It runs in the ${later.phase} phase, and from ${first.phase} the loop does not get there until iteration ${later.iteration}.`;
}

/** Why `later` had to wait, given that nothing but the loop's rules stood between the two. */
export function ruleBetween(first, later) {
  if (first.kind === 'job') {
    return later.origin?.at >= first.origin?.at
      ? say`Pool jobs get a thread in the order in which they were submitted, and it was submitted later.`
      : say`It was submitted first, but threads start jobs side by side, each pool has its own queue, and name look-ups may take only half of a pool.`;
  }
  if (isMicrotask(first) && isMicrotask(later)) return microtaskRule(first, later);
  if (isMicrotask(first) && !(later.kind === 'timer' && later.due > first.start)) {
    return later.kind === 'immediate'
      ? say`Immediates wait for the check phase; ticks and promise jobs run as soon as a callback returns.`
      : say`The loop empties the tick and promise job queues before it runs another callback.`;
  }
  if (later.kind === 'timer' && first.kind !== 'main') return timerRule(first, later);
  if (first.kind === 'delivery' && isMicrotask(later)) {
    return say`A callback hands out its deliveries one by one, as part of its own run.`;
  }
  if (first.kind === 'main' && later.kind !== 'main')
    return say`The top level runs to its end before the loop takes anything from a queue.`;
  if (isMicrotask(later)) {
    return say`In the per-phase mode, ticks and promise jobs wait for the end of the phase.`;
  }
  if (later.kind === 'main')
    return say`Exit listeners run when the loop has nothing left to do, or is stopped.`;

  return isPolled(later) ? pollRule(first, later) : phaseRule(first, later);
}

const wasScheduledAfter = (event, other) => event.origin !== null && event.origin.nextId > other.id;

/** Follows `later` back through what scheduled it, to what already existed when `first` began. */
function ancestorAt(first, later) {
  let ancestor = later;
  while (ancestor !== first && wasScheduledAfter(ancestor, first)) {
    const scheduler = schedulerOf(ancestor);
    if (!scheduler) break;
    ancestor = scheduler;
  }
  return ancestor;
}

/** The callback whose drain a tick or promise job belongs to. */
function callbackBehind(event) {
  let behind = event;
  while (behind && isMicrotask(behind)) behind = schedulerOf(behind);
  return behind;
}

function betweenExisting(first, later) {
  if ((first.kind === 'job') !== (later.kind === 'job')) {
    return [
      say`${first} ran ${whereItRan(first)}, and ${later} ${whereItRan(later)}. The pool works beside the loop, so no rule orders them.`,
    ];
  }
  if (isMicrotask(later) && !later.origin) return [say`What queued ${later} was not recorded.`];
  const state = wasWaiting(later, first) ? 'was already waiting' : 'ran afterwards';
  const sentences = [say`${later} ${state}. ${ruleBetween(first, later)}`];
  const behind = callbackBehind(first);
  if (
    behind &&
    behind !== first &&
    !isMicrotask(later) &&
    (later.kind === 'io' || wasWaiting(later, behind))
  ) {
    sentences.push(
      say`${first} followed from ${behind}, which ${later} also had to wait for. ${ruleBetween(behind, later)}`,
    );
  }
  return sentences;
}

/** The sentences that say why `first` ran before `later`. */
export function whyBefore(first, later) {
  if (later.kind === 'io' && first.kind !== 'job' && schedulerOf(later) !== first)
    return betweenExisting(first, later);
  const ancestor = ancestorAt(first, later);
  if (ancestor === first) {
    return schedulerOf(later) === first
      ? [say`${first} scheduled ${later}, so it had to come first.`]
      : [
          say`${first} began the chain that scheduled ${later}, whose last link was ${whoScheduled(later)}.`,
        ];
  }
  if (!wasScheduledAfter(later, first)) return betweenExisting(first, later);
  const notYet = say`${later} was not in any queue yet: it was scheduled at ${formatTime(later.origin.at)} by ${whoScheduled(later)}.`;
  if (ancestor === later) return [notYet];
  const chain = ancestor === schedulerOf(later) ? [] : [say`That goes back to ${ancestor}.`];
  if (ancestor.id < first.id)
    return [notYet, ...chain, say`${ancestor} was still running ${whereItRan(ancestor)}.`];
  return [
    notYet,
    ...chain,
    ...(wasScheduledAfter(ancestor, first) ? [] : betweenExisting(first, ancestor)),
  ];
}
