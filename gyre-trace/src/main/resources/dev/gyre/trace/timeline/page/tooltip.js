// Describes the event under the pointer.
import { byId, element } from './dom.js';
import { formatDuration, formatTime } from './format.js';
import { whereItRan } from './story.js';

const tooltip = byId('tooltip');

export function titleOf({ kind, name, iteration }) {
  if (kind === 'iteration') return `Iteration ${iteration}`;
  return kind === 'phase' ? `The ${name} phase` : name;
}

export function timingOf(event) {
  const duration = formatDuration(event.end - event.start);
  const length = event.running ? `Still running after ${duration},` : duration;
  return `${length} from ${formatTime(event.start)}, ${whereItRan(event)}`;
}

export function hideTooltip() {
  tooltip.hidden = true;
}

export function showTooltip(event, { clientX, clientY }) {
  tooltip.replaceChildren(
    element('strong', '', titleOf(event)),
    element('div', 'place', event.site?.place),
    element('div', 'muted', timingOf(event)),
  );
  tooltip.hidden = false;
  const x = Math.max(0, Math.min(clientX + 14, innerWidth - tooltip.offsetWidth - 8));
  tooltip.style.translate = `${x}px ${clientY + 16}px`;
}
