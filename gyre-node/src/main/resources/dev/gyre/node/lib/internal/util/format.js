// The printf-like templates of util.format and console.log.
'use strict';

const { inspect } = require('internal/inspect');

const BUILT_IN = /\{\s*\[native code\]\s*\}$/;

/** Whether the program has said how `object` turns into a string. */
function hasOwnConversion(object) {
  return [Symbol.toPrimitive, 'toString'].some((key) => {
    const method = object[key];
    return typeof method === 'function' && !BUILT_IN.test(Function.prototype.toString.call(method));
  });
}

const plain = (number, { numericSeparator }) =>
  inspect(number, { numericSeparator, colors: false });

const numeric = (convert) => (value, options) =>
  plain(typeof value === 'symbol' ? NaN : convert(value), options);

const keepingBigInt = (convert) => (value) => (typeof value === 'bigint' ? value : convert(value));

const SPECIFIERS = {
  s(value, options) {
    if (typeof value === 'number' || typeof value === 'bigint') return plain(value, options);
    if (typeof value !== 'object' || value === null || hasOwnConversion(value))
      return String(value);
    return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
  },
  j(value) {
    try {
      return JSON.stringify(value);
    } catch (error) {
      if (error instanceof TypeError && /circular/i.test(error.message)) return '[Circular]';
      throw error;
    }
  },
  d: numeric(keepingBigInt(Number)),
  i: numeric(keepingBigInt(parseInt)),
  f: numeric(parseFloat),
  o: (value, options) =>
    inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  O: inspect,
  c: () => '',
};

function render(options, values) {
  const words = [];
  let next = 0;
  if (typeof values[0] === 'string' && values.length > 1) {
    const substitute = (match, letter) => {
      if (letter === '%') return letter;
      return next < values.length ? SPECIFIERS[letter](values[next++], options) : match;
    };
    words.push(values[next++].replace(/%([%sjdifoOc])/g, substitute));
  }
  for (const value of values.slice(next)) {
    words.push(typeof value === 'string' ? value : inspect(value, options));
  }
  return words.join(' ');
}

exports.format = function format(...values) {
  return render({}, values);
};

exports.formatWithOptions = function formatWithOptions(options, ...values) {
  require('internal/validate').validateObject(options, 'inspectOptions');
  return render(options, values);
};
