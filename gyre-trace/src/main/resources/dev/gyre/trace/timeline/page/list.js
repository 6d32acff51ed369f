// The run order. Only the rows in sight exist as elements.
import { byId, coloured, element, placeOf } from './dom.js';
import { formatCount, formatTime } from './format.js';
import { indexIn, isMicrotask } from './model.js';
import { pick } from './timeline.js';
import { clamp, goTo, onRender, requestRender, view } from './view.js';

const ROW = 24;

/** Browsers limit an element's height, so a longer list scrolls by more than a pixel per pixel. */
const TALLEST = 8e6;

const list = byId('list');
const listWindow = element('div', '');
const listExtent = element('div', '', listWindow);

let listShown = {};

function rowFor(event, index) {
  const row = element(
    'div',
    'row',
    element('span', 'time', formatTime(event.start, event.start < 1e9 ? 1e4 : 1e5)),
    coloured(element('span', 'dot'), event),
    element('span', 'name', event.name),
    placeOf(event),
  );
  row.classList.toggle('microtask', isMicrotask(event));
  row.classList.toggle('internal', event.name === 'Internal step');
  row.classList.toggle('held', event === view.held);
  return Object.assign(row, {
    id: `row-${event.id}`,
    role: 'option',
    ariaSelected: event === view.selected,
    ariaPosInSet: index + 1,
    ariaSetSize: view.listed.length,
    onclick: (click) => {
      pick(event, click);
      goTo(event);
    },
  });
}

function renderList() {
  const { listed, selected, held } = view;
  const height = list.clientHeight;
  const extent = Math.min(TALLEST, listed.length * ROW);
  const stretch = extent < TALLEST ? 1 : (listed.length * ROW - height) / (extent - height);
  listExtent.style.height = `${extent}px`;
  if (selected && (selected !== listShown.selected || listed !== listShown.listed)) {
    const top = indexIn(listed, selected.id) * ROW;
    list.scrollTop =
      clamp(list.scrollTop * stretch, top + 3 * ROW - height, top - 2 * ROW) / stretch;
  }
  const offset = list.scrollTop * stretch;
  const state = { listed, selected, held, offset, height };
  if (Object.keys(state).every((key) => state[key] === listShown[key])) return;
  listShown = state;

  const first = Math.floor(offset / ROW);
  const inSight = listed.slice(first, first + Math.ceil(height / ROW) + 1);
  listWindow.replaceChildren(...inSight.map((event, i) => rowFor(event, first + i)));
  listWindow.style.height = `${Math.min(height, extent)}px`;
  listWindow.style.translate = `0 ${-(offset % ROW)}px`;
  list.setAttribute(
    'aria-activedescendant',
    inSight.includes(selected) ? `row-${selected.id}` : '',
  );
  byId('matches').textContent = view.matches ? `${formatCount(listed.length)} found` : '';
}

export function setUpList() {
  list.append(listExtent);
  list.addEventListener('scroll', requestRender);
  onRender(renderList);
}
