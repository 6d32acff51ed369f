// How many colours the environment says that a terminal has, in bits.
'use strict';

const NONE = 1;
const BASIC = 4;
const PALETTE = 8;
const TRUE_COLOR = 24;

const FORCED = { __proto__: null, '': BASIC, 1: BASIC, true: BASIC, 2: PALETTE, 3: TRUE_COLOR };
const COLOR_TERMINALS =
  /^(xterm|screen|tmux|vt[12][02]0|rxvt|linux|konsole|putty|cygwin)|ansi|color/;

function getColorDepth(env = process.env) {
  if (env.FORCE_COLOR !== undefined) return FORCED[env.FORCE_COLOR] ?? NONE;
  const term = env.TERM?.toLowerCase() ?? '';
  if (env.NO_COLOR || env.NODE_DISABLE_COLORS || term === 'dumb') return NONE;
  if (env.TMUX || env.GITHUB_ACTIONS || /^(truecolor|24bit)$/.test(env.COLORTERM))
    return TRUE_COLOR;
  if (env.CI !== undefined) return env.GITLAB_CI || env.TRAVIS || env.BUILDKITE ? PALETTE : NONE;
  if (env.TERM_PROGRAM === 'iTerm.app' || /truecolor|kitty/.test(term)) return TRUE_COLOR;
  if (env.TERM_PROGRAM === 'Apple_Terminal' || term.startsWith('xterm-256')) return PALETTE;
  return env.COLORTERM || COLOR_TERMINALS.test(term) ? BASIC : NONE;
}

function hasColors(count = 16, env = undefined) {
  if (typeof count === 'object' && count !== null && env === undefined) return hasColors(16, count);
  require('internal/validate').validateInteger(count, 'count', 2);
  return count <= 2 ** getColorDepth(env);
}

/** Whether what is printed to `stream` should be coloured. */
function wantsColor(stream) {
  if (process.env.FORCE_COLOR !== undefined) return getColorDepth() > NONE;
  return Boolean(stream?.isTTY) && (stream.getColorDepth?.() ?? BASIC) > NONE;
}

module.exports = { getColorDepth, hasColors, wantsColor };
