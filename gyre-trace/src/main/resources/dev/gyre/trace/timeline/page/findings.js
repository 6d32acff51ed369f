// The doctor's findings, each a way to its place on the timeline.
import { byId, element } from './dom.js';
import { trace } from './model.js';
import { goTo, select, showAround } from './view.js';

/** The run that a finding is about: the interval it names, or what filled most of its time. */
function culpritOf({ kind, place, start, end }) {
  if (kind === 'forgotten_interval') {
    return trace.runs.findLast((event) => event.kind === 'timer' && event.site?.place === place);
  }
  const overlap = (event) => Math.min(event.end, end) - Math.max(event.start, start);
  return trace.runs
    .filter(
      (event) => (event.kind === 'job') === (kind === 'pool_starvation') && overlap(event) > 0,
    )
    .reduce((most, event) => (most && overlap(most) >= overlap(event) ? most : event), null);
}

function cardFor(finding) {
  const culprit = culpritOf(finding);
  const jump = element('button', '', finding.summary);
  jump.disabled = !culprit;
  jump.title = culprit ? 'Show it on the timeline' : 'Its events are not in the trace';
  jump.onclick = () => {
    if (finding.start === finding.end) return goTo(culprit);
    select(culprit);
    showAround({
      start: Math.min(culprit.start, finding.start),
      end: Math.max(culprit.end, finding.end),
    });
  };
  const details = element('pre', '', finding.details.join('\n'));
  return element(
    'div',
    'finding',
    jump,
    element('div', 'place', finding.place),
    finding.text && element('code', '', finding.text),
    element('p', '', finding.remedy),
    finding.details.length > 0 &&
      element('details', '', element('summary', '', 'Details'), details),
  );
}

export function setUpFindings() {
  const nothing = trace.watched
    ? 'All clear. The watchdog saw no blocked loop and no starved pool.'
    : 'The watchdog was off for this trace.';
  const cards = trace.findings.map(cardFor);
  byId('findings').append(...(cards.length > 0 ? cards : [element('p', 'muted', nothing)]));
}
