// Everything a console does, for the global one and for those that programs make.
'use strict';

const { inspect } = require('internal/inspect');
const { formatWithOptions } = require('internal/util/format');

const stdio = require('internal/stdio');

const OUT = 1;
const ERR = 2;

function duration(millis) {
  if (millis < 1000) return `${Number(millis.toFixed(3))}ms`;
  if (millis < 60_000) return `${(millis / 1000).toFixed(3)}s`;
  const clock = new Date(millis).toISOString().slice(-'mm:ss.mmmZ'.length, -1);
  const hours = Math.floor(millis / 3_600_000);
  return hours > 0 ? `${hours}:${clock} (h:mm:ss.mmm)` : `${clock.replace(/^0/, '')} (m:ss.mmm)`;
}

/** The methods call one another through `console`, since programs replace its log and error. */
function methodsFor(console, { print, optionsFor, groupIndentation = 2 }) {
  const counts = new Map();
  const startTimes = new Map();
  let margin = '';

  const format = (fd, values) => formatWithOptions(optionsFor(fd), ...values);
  const printLine = (fd, text) => print(fd, `${margin}${text.replaceAll('\n', `\n${margin}`)}\n`);

  function say(method, fd, values) {
    stdio.onConsoleCall?.(method, values);
    printLine(fd, format(fd, values));
  }

  function group(...heading) {
    if (heading.length > 0) console.log(...heading);
    margin += ' '.repeat(groupIndentation);
  }

  function reportTime(method, label, values) {
    if (!startTimes.has(label)) {
      process.emitWarning(`No such label '${label}' for console.${method}()`);
      return;
    }
    const millis = Number(process.hrtime.bigint() - startTimes.get(label)) / 1e6;
    console.log('%s: %s', label, duration(millis), ...values);
  }

  const methods = {
    log: (...values) => say('log', OUT, values),
    info: (...values) => say('info', OUT, values),
    debug: (...values) => say('debug', OUT, values),
    dirxml: (...values) => say('log', OUT, values),
    warn: (...values) => say('warn', ERR, values),
    error: (...values) => say('error', ERR, values),
    group: (...heading) => group(...heading),
    groupCollapsed: (...heading) => group(...heading),
    groupEnd() {
      margin = margin.slice(groupIndentation);
    },
    dir(value, options) {
      printLine(OUT, inspect(value, { customInspect: false, ...optionsFor(OUT), ...options }));
    },
    table(data, columns) {
      if (columns !== undefined && !Array.isArray(columns)) {
        throw require('internal/errors').invalidArgType(
          'properties',
          'an instance of Array',
          columns,
        );
      }
      const isTabular = typeof data === 'object' && data !== null;
      console.log(
        isTabular ? require('internal/console/table')(data, columns, optionsFor(OUT)) : data,
      );
    },
    trace(...values) {
      const report = { name: 'Trace', message: format(ERR, values) };
      Error.captureStackTrace(report, methods.trace);
      console.error(report.stack);
    },
    assert(condition, ...values) {
      if (condition) return;
      const heading = typeof values[0] === 'string' ? `: ${values.shift()}` : '';
      console.warn(`Assertion failed${heading}`, ...values);
    },
    count(label = 'default') {
      const count = (counts.get(`${label}`) ?? 0) + 1;
      counts.set(`${label}`, count);
      console.log(`${label}: ${count}`);
    },
    countReset(label = 'default') {
      if (!counts.delete(`${label}`)) process.emitWarning(`Count for '${label}' does not exist`);
    },
    time(label = 'default') {
      if (!startTimes.has(`${label}`)) startTimes.set(`${label}`, process.hrtime.bigint());
      else process.emitWarning(`Label '${label}' already exists for console.time()`);
    },
    timeLog(label = 'default', ...values) {
      reportTime('timeLog', `${label}`, values);
    },
    timeEnd(label = 'default') {
      reportTime('timeEnd', `${label}`, []);
      startTimes.delete(`${label}`);
    },
    clear() {
      if (console._stdout.isTTY && process.env.TERM !== 'dumb') print(OUT, '\u001b[1;1H\u001b[0J');
    },
  };
  return methods;
}

exports.methodsFor = methodsFor;
