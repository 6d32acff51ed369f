// node:test/reporters, for `run().compose(reporter)`.
'use strict';

const formats = require('internal/test/formats');

for (const name of ['dot', 'junit', 'tap']) {
  exports[name] = async function* (events) {
    const format = formats[name]();
    for await (const event of events) yield format(event);
  };
}

/** As in Node, it is a stream, and `new` is optional. */
exports.spec = function spec(events) {
  const format = formats.spec();
  const stream = new (require('stream').Transform)({
    writableObjectMode: true,
    transform: (event, _, done) => done(null, format(event)),
  });
  return events?.[Symbol.asyncIterator]
    ? require('stream').Readable.from(events).pipe(stream)
    : stream;
};

require('internal/errors').defineUnsupported(exports, 'node:test/reporters', ['lcov']);
