// The step-through's pane: the selected event's story, and why others had to wait for it.
import { byId, coloured, element, placeOf } from './dom.js';
import { formatCount } from './format.js';
import { indexIn, isRun, nextAfter, scheduledBy, trace, waitingAt } from './model.js';
import { ruleBetween, whyBefore } from './order.js';
import { say, storyOf } from './story.js';
import { timingOf, titleOf } from './tooltip.js';
import { goTo, onRender, view } from './view.js';

const MOST_LISTED = 6;
const inspector = byId('inspector');

let inspected = {};

function chipFor(event) {
  const chip = coloured(element('button', 'chip', titleOf(event), placeOf(event)), event);
  chip.onclick = () => goTo(event);
  return chip;
}

const written = (tag, sentence) =>
  element(
    tag,
    '',
    ...sentence.map((part) => (typeof part === 'object' ? chipFor(part) : `${part}`)),
  );

const paragraphs = (sentences) => sentences.map((sentence) => written('p', sentence));

const andMore = (events) =>
  events.length > MOST_LISTED ? `and ${formatCount(events.length - MOST_LISTED)} more` : '';

function comparison(one, other) {
  const box = Object.assign(element('div', ''), { id: 'verdict' });
  if (one === other || !isRun(other)) {
    box.append(written('p', say`Now step to or click the callback to compare with ${one}.`));
  } else {
    const [first, later] = one.id < other.id ? [one, other] : [other, one];
    box.append(
      written('strong', say`Why did ${first} run before ${later}?`),
      ...paragraphs(whyBefore(first, later)),
    );
  }
  return box;
}

function othersWaiting(event) {
  const waiting = waitingAt(event);
  if (waiting.length === 0) {
    const next = nextAfter(event);
    return next
      ? [element('h3', '', 'Nothing else was waiting'), ...paragraphs(whyBefore(event, next))]
      : [];
  }
  const items = waiting
    .slice(0, MOST_LISTED)
    .map((other) => written('li', say`${other} ${ruleBetween(event, other)}`));
  return [
    element('h3', '', 'What else was waiting, and why'),
    Object.assign(element('ul', '', ...items), { id: 'waiting' }),
    element('p', 'muted', andMore(waiting)),
  ];
}

function consequences(event) {
  const scheduled = scheduledBy(event);
  if (scheduled.length === 0) return [];
  const chips = scheduled.slice(0, MOST_LISTED).flatMap((other) => [other, ' ']);
  return [element('h3', '', 'It scheduled'), written('p', [...chips, andMore(scheduled)])];
}

function account(event) {
  const title = element(
    'div',
    'title',
    coloured(element('span', 'dot'), event),
    element('strong', '', titleOf(event)),
    element('span', 'place', event.site?.place),
    element('span', 'muted', timingOf(event)),
  );
  return [
    title,
    event.site?.text ? element('code', '', event.site.text) : '',
    ...paragraphs(storyOf(event)),
    ...(isRun(event) ? [...othersWaiting(event), ...consequences(event)] : []),
  ];
}

function renderInspector() {
  const { selected, held, listed } = view;
  if (selected === inspected.selected && held === inspected.held && listed === inspected.listed)
    return;
  inspected = { selected, held, listed };
  const hadFocus = inspector.contains(document.activeElement);
  const runs = selected !== null && isRun(selected);
  byId('position').textContent = runs
    ? `${formatCount(indexIn(trace.runs, selected.id) + 1)} of ${formatCount(trace.runs.length)}`
    : '';
  Object.assign(byId('compare'), { ariaPressed: held !== null, disabled: !runs && !held });
  inspector.replaceChildren(
    held ? comparison(held, selected) : '',
    ...(selected ? account(selected) : [element('p', 'muted', 'No callback ran.')]),
  );
  inspector.scrollTop = 0;
  if (hadFocus) inspector.focus();
}

export function setUpInspector() {
  inspector.tabIndex = -1;
  onRender(renderInspector);
}
