// Starts the page.
import { byId } from './dom.js';
import { setUpFindings } from './findings.js';
import { formatCount, formatDuration, plural } from './format.js';
import { setUpInspector } from './inspector.js';
import { setUpKeys } from './keys.js';
import { setUpList } from './list.js';
import { trace } from './model.js';
import { setUpOverview } from './overview.js';
import { setUpTheme } from './theme.js';
import { setUpTimeline } from './timeline.js';
import { requestRender, select } from './view.js';

function describeTrace() {
  const countOf = (events, kind) => events.filter((event) => event.kind === kind).length;
  const jobs = countOf(trace.runs, 'job');
  byId('summary').textContent = [
    formatDuration(trace.end - trace.start),
    plural(countOf(trace.events, 'iteration'), 'iteration'),
    plural(trace.runs.length - jobs, 'callback'),
    plural(jobs, 'pool job'),
  ].join(' · ');
  Object.assign(byId('dropped'), {
    hidden: trace.dropped === 0,
    textContent: `${plural(trace.dropped, 'earlier event')} dropped: the limit is ${formatCount(trace.limit)}`,
  });
}

describeTrace();
setUpTheme(byId('theme'), requestRender);
setUpTimeline();
setUpOverview();
setUpList();
setUpInspector();
setUpFindings();
setUpKeys();
new ResizeObserver(requestRender).observe(document.body);
select(trace.runs.find((event) => event.running) ?? trace.runs[0] ?? null);
