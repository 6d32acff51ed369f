// Hands events to the reporters that the options name.
'use strict';

const formats = require('internal/test/formats');
const settings = require('internal/test/settings');

const STANDARD = { __proto__: null, stdout: 1, stderr: 2 };

/** It writes at once, so that a report is whole even if the program calls process.exit. */
function writerFor(destination) {
  if (destination in STANDARD)
    return (text) => require('internal/stdio').print(STANDARD[destination], text);
  const fs = require('fs');
  const fd = fs.openSync(destination, 'w');
  return (text) => fs.writeFileSync(fd, text);
}

function builtIn(name, write) {
  const format = formats[name]();
  return {
    take(event) {
      const text = format(event);
      if (text) write(text);
    },
  };
}

/** Its default export is a stream, the class of one, or a function from events to text. */
function custom(specifier, write) {
  const events = new (require('stream').Readable)({ objectMode: true, read() {} });
  const from = binding('modules').absolute('[reporter]');
  const done = require('internal/modules/esm')
    .importModule(specifier, from)
    .then(async ({ default: given }) => {
      const reporter =
        given.prototype instanceof require('stream').Stream ? Reflect.construct(given, []) : given;
      for await (const text of events.compose(reporter)) write(`${text}`);
    });
  return { take: (event) => events.push(event), end: () => (events.push(null), done) };
}

/** Gives `take(event)`, and `end()`, whose promise is fulfilled once all is written. */
exports.open = function open() {
  const names = settings.reporters.length > 0 ? settings.reporters : ['spec'];
  const destinations =
    names.length === 1 && settings.destinations.length === 0 ? ['stdout'] : settings.destinations;
  if (names.length !== destinations.length) {
    const reason = "must match the number of specified '--test-reporter-destination'";
    throw require('internal/errors').invalidArgValue('--test-reporter', names, reason);
  }
  const reporters = names.map((name, place) =>
    (Object.hasOwn(formats, name) ? builtIn : custom)(name, writerFor(destinations[place])),
  );
  return {
    take: (event) => reporters.forEach((reporter) => reporter.take(event)),
    end: () => Promise.all(reporters.map((reporter) => reporter.end?.())),
  };
};
