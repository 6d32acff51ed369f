'use strict';

const { invalidArgType, invalidArgValue } = require('internal/errors');
const { colors } = require('internal/inspect/terminal');
const { validateBoolean, validateString } = require('internal/validate');

function showsColour(stream) {
  if (typeof stream?.write !== 'function' && typeof stream?.getWriter !== 'function') {
    throw invalidArgType(
      'stream',
      'an instance of ReadableStream, WritableStream, or Stream',
      stream,
    );
  }
  const forced = process.env.FORCE_COLOR;
  if (forced !== undefined) return ['', '1', '2', '3', 'true'].includes(forced);
  return Boolean(stream.isTTY) && (stream.getColorDepth?.() ?? 4) > 2;
}

exports.styleText = function styleText(format, text, { validateStream = true, stream } = {}) {
  validateString(text, 'text');
  validateBoolean(validateStream, 'options.validateStream');
  const names = (Array.isArray(format) ? format : [format]).filter((name) => name !== 'none');
  const codes = names.map((name) => {
    if (typeof name === 'string' && Object.hasOwn(colors, name)) return colors[name];
    throw invalidArgValue('format', name, `must be one of: '${Object.keys(colors).join("', '")}'`);
  });
  if (validateStream && !showsColour(stream ?? process.stdout)) return text;
  // A style that is nested in the text must not switch this one off for the rest of it.
  return codes.reduceRight((inner, [on, off]) => {
    const [start, end] = [`\x1b[${on}m`, `\x1b[${off}m`];
    const isIntensity = on === 1 || on === 2;
    const again = (_, at) =>
      at + end.length === inner.length ? end : (isIntensity ? end : '') + start;
    return start + inner.replaceAll(end, again) + end;
  }, text);
};
