// Events on their way from a test file's process to the runner, as marked lines of its output.
'use strict';

const { deserialize, serialize } = require('v8');

const MARK = '\x1egyre-test:';
const DEEPEST_CAUSE = 8;

/** Cloning would lose an error's own properties, and fail on a value such as a function. */
function packed(value, depth = 0) {
  if (require('util').types.isNativeError(value) && depth < DEEPEST_CAUSE) {
    const own = ['cause', ...Object.keys(value)].filter((key) => Object.hasOwn(value, key));
    const { name, message, stack } = value;
    return { name, message, stack, own: own.map((key) => [key, packed(value[key], depth + 1)]) };
  }
  try {
    return { bytes: serialize(value) };
  } catch {
    return { bytes: serialize(require('util').inspect(value)) };
  }
}

function unpacked({ bytes, name, message, stack, own }) {
  if (bytes !== undefined) return deserialize(bytes);
  const error = Object.defineProperty(new Error(message), 'name', {
    value: name,
    writable: true,
    configurable: true,
  });
  return Object.assign(
    error,
    { stack },
    Object.fromEntries(own.map(([key, value]) => [key, unpacked(value)])),
  );
}

function withError({ type, data }, change) {
  const error = data.details?.error;
  return {
    type,
    data: error ? { ...data, details: { ...data.details, error: change(error) } } : data,
  };
}

exports.send = (event) =>
  require('internal/stdio').print(
    1,
    `${MARK}${serialize(withError(event, packed)).toString('base64')}\n`,
  );

/** What the program itself printed on this line, and the event that ends the line, if any. */
exports.parse = function parse(line) {
  const at = line.lastIndexOf(MARK);
  if (at < 0) return { text: `${line}\n` };
  const event = deserialize(Buffer.from(line.slice(at + MARK.length), 'base64'));
  return { text: at > 0 ? `${line.slice(0, at)}\n` : '', event: withError(event, unpacked) };
};
