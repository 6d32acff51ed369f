'use strict';

/** The engine's call sites above `below`, whatever the program has done to Error. */
function sitesAbove(below, count) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_, sites) => sites, stackTraceLimit: count });
  try {
    const holder = {};
    Error.captureStackTrace(holder, below);
    return holder.stack;
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

function getCallSites(frameCount = 10, options = {}) {
  const { validateBoolean, validateInteger, validateObject } = require('internal/validate');
  const [count, given] =
    typeof frameCount === 'object' && frameCount !== null
      ? [10, frameCount]
      : [frameCount, options];
  validateObject(given, 'options');
  validateBoolean(given.sourceMap ?? false, 'options.sourceMap');
  validateInteger(count, 'frameCount', 1, 200);
  const isMapped = process.sourceMapsEnabled && given.sourceMap !== false;
  return sitesAbove(getCallSites, count).map((site) => {
    const origin = isMapped ? require('internal/source-maps/registry').originOf(site) : undefined;
    const column = origin?.column ?? site.getColumnNumber();
    return {
      __proto__: null,
      functionName: site.getFunctionName() ?? '',
      scriptName: origin?.url ?? site.getFileName() ?? '',
      lineNumber: origin?.line ?? site.getLineNumber(),
      column,
      columnNumber: column,
    };
  });
}

/** The call that led to `callee`, as far as its first line has it; undefined if that is unknown. */
function textOfCallTo(callee) {
  // t.assert has a frame of its own in between.
  const site = sitesAbove(callee, 2).find(
    (each) => each.getFileName() !== 'node:internal/test/context',
  );
  let line;
  try {
    const file = site.getFileName();
    const text = require('fs').readFileSync(
      file.startsWith('file:') ? new URL(file) : file,
      'utf8',
    );
    line = text.split(/\r?\n/)[site.getLineNumber() - 1];
  } catch {
    return undefined;
  }
  const column = site.getColumnNumber() - 1;
  const call =
    line?.slice(column - /[\p{ID_Continue}$.]*$/u.exec(line.slice(0, column))[0].length) ?? '';
  let depth = 0;
  for (const token of call.matchAll(/(['"`])(?:\\.|(?!\1).)*\1|[()]/g)) {
    if (token[0] === '(') depth++;
    if (token[0] === ')' && --depth === 0) return call.slice(0, token.index + 1);
  }
  return call || undefined;
}

module.exports = { getCallSites, sitesAbove, textOfCallTo };
