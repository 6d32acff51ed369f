// The keyboard, the buttons and the search field.
import { byId } from './dom.js';
import {
  goTo,
  goToScheduler,
  hold,
  panBy,
  search,
  showAll,
  showAround,
  step,
  toggleHold,
  view,
  zoomBy,
} from './view.js';

const searchField = byId('search');

const zoomIn = () => zoomBy(1 / 2);
const zoomOut = () => zoomBy(2);
const stepOn = () => step(1);
const stepBack = () => step(-1);

function escape() {
  if (view.held) return hold(null);
  searchField.value = '';
  searchField.blur();
  search('');
}

const KEYS = new Map(
  Object.entries({
    arrowright: stepOn,
    arrowdown: stepOn,
    arrowleft: stepBack,
    arrowup: stepBack,
    pagedown: () => step(10),
    pageup: () => step(-10),
    home: () => goTo(view.listed.at(0)),
    end: () => goTo(view.listed.at(-1)),
    u: goToScheduler,
    c: toggleHold,
    w: zoomIn,
    '+': zoomIn,
    s: zoomOut,
    '-': zoomOut,
    a: () => panBy((view.from - view.to) / 5),
    d: () => panBy((view.to - view.from) / 5),
    f: () => view.selected && showAround(view.selected),
    0: showAll,
    '/': () => searchField.focus(),
    '?': () => byId('keys').togglePopover(),
    escape,
  }),
);

const BUTTONS = {
  'zoom-in': zoomIn,
  'zoom-out': zoomOut,
  'zoom-all': showAll,
  previous: stepBack,
  next: stepOn,
  compare: toggleHold,
};

function nextMatch() {
  goTo(view.listed.find((event) => event.id > view.selected.id) ?? view.listed[0]);
}

function actionFor({ key, target, shiftKey }) {
  const name = key.toLowerCase();
  // These panes keep the keys that scroll them.
  if (target.closest('#inspector, #findings') && /up|down/.test(name)) return null;
  if (name === 'escape' && byId('keys').matches(':popover-open')) return null;
  if (target !== searchField) return KEYS.get(name);
  if (name === 'enter') return shiftKey ? stepBack : nextMatch;
  return ['escape', 'arrowup', 'arrowdown'].includes(name) ? KEYS.get(name) : null;
}

export function setUpKeys() {
  Object.entries(BUTTONS).forEach(([id, action]) => byId(id).addEventListener('click', action));
  searchField.addEventListener('input', () => search(searchField.value));
  document.addEventListener('keydown', (press) => {
    const action = !(press.ctrlKey || press.metaKey || press.altKey) && actionFor(press);
    if (!action) return;
    press.preventDefault();
    action();
  });
}
