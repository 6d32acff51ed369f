// Builds the page's elements. Strings only ever become text nodes.

export const shortPlace = ({ place }) => place.slice(place.lastIndexOf('/') + 1);

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

/** Gives an element the colour of an event's lane, as the CSS variable --colour. */
export function coloured(made, event) {
  made.style.setProperty('--colour', `var(--${event.colour})`);
  return made;
}

/** The file's own name and the line, with the whole path as the title. */
export function placeOf({ site }) {
  return site && Object.assign(element('span', 'place', shortPlace(site)), { title: site.place });
}

/** Sizes a canvas for the screen's density, clears it, and returns its context. */
export function freshContext(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d');
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}
