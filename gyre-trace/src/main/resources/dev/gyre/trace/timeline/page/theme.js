// The style sheet's colours and font, for the canvases.

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const resolvedColours = new Map();

export const canvasFont = (weight) => `${weight} 11px ${pageFont}`;

const pageFont = getComputedStyle(document.body).fontFamily;

/** A canvas does not understand light-dark(), so an element resolves it. */
export function colourOf(name) {
  if (!resolvedColours.has(name)) {
    document.head.style.color = `var(--${name})`;
    resolvedColours.set(name, getComputedStyle(document.head).color);
  }
  return resolvedColours.get(name);
}

export function setUpTheme(button, repaint) {
  const changed = () => {
    resolvedColours.clear();
    repaint();
  };
  prefersDark.addEventListener('change', changed);
  button.addEventListener('click', () => {
    const { dataset } = document.documentElement;
    const isDark = dataset.theme ? dataset.theme === 'dark' : prefersDark.matches;
    dataset.theme = isDark ? 'light' : 'dark';
    changed();
  });
}
