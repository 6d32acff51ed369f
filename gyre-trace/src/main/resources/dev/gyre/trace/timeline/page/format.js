// Numbers as people read them. Times are in nanoseconds.

const UNITS = [
  [1e9, 's'],
  [1e6, 'ms'],
  [1e3, 'µs'],
  [1, 'ns'],
];

const unitFor = (nanos) => UNITS.find(([size]) => nanos >= size) ?? UNITS[1];

export function formatDuration(nanos) {
  const [size, unit] = unitFor(nanos);
  return `${Number((nanos / size).toPrecision(3))} ${unit}`;
}

/** A moment of the trace, with enough digits to tell it from one that is `step` later. */
export function formatTime(nanos, step = 1e4) {
  const [size, unit] = nanos >= 1e9 || step >= 1e8 ? UNITS[0] : UNITS[1];
  const digits = Math.max(0, Math.ceil(Math.log10(size / step) - 1e-9));
  return `${(nanos / size).toFixed(digits)} ${unit}`;
}

export const formatCount = (count) => count.toLocaleString('en');

export const plural = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
