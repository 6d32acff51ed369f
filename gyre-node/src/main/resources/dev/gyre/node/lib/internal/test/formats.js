// The built-in reporters. Each makes a function that turns the next event into text.
'use strict';

const { inspect } = require('util');

const indented = (text, margin) => text.replace(/^/gm, margin);
const isResult = (type) => type === 'test:pass' || type === 'test:fail';
const thrownIn = (error) => (error.code === 'ERR_TEST_FAILURE' ? error.cause : error);

function resultLine({ name, details, skip, todo }) {
  const mark = skip ? '﹣' : details.error ? (todo ? '⚠' : '✖') : '✔';
  const reason = skip || todo;
  const label = typeof reason === 'string' ? reason : skip ? 'SKIP' : 'TODO';
  return `${mark} ${name} (${details.duration_ms}ms)${reason ? ` # ${label}` : ''}`;
}

const failureText = (data) =>
  `${resultLine(data)}\n${indented(inspect(thrownIn(data.details.error)), '  ')}\n`;
const isOwnFailure = ({ details }) =>
  details.error && details.error.failureType !== 'subtestsFailed';

exports.spec = function spec() {
  const failures = [];
  // A test that has begun gets a heading once another begins inside it.
  let begun;
  const placeOf = ({ file, line = 1, column = 1 }) =>
    file ? `test at ${require('path').relative('.', file)}:${line}:${column}\n` : '';
  return ({ type, data }) => {
    const margin = '  '.repeat(data.nesting ?? 0);
    if (type === 'test:start') {
      const outer = begun;
      begun = data;
      return outer ? `${'  '.repeat(outer.nesting)}▶ ${outer.name}\n` : '';
    }
    if (isResult(type)) {
      begun = undefined;
      if (isOwnFailure(data)) failures.push(data);
      return `${margin}${resultLine(data)}\n`;
    }
    if (type === 'test:diagnostic') return `${margin}ℹ ${data.message}\n`;
    if (type === 'test:stdout' || type === 'test:stderr') return data.message;
    if (type !== 'test:summary' || failures.length === 0) return '';
    return `\n✖ failing tests:\n${failures.map((failed) => `\n${placeOf(failed)}${failureText(failed)}`).join('')}`;
  };
};

exports.dot = function dot() {
  const failures = [];
  let count = 0;
  return ({ type, data }) => {
    if (type === 'test:fail') failures.push(data);
    if (isResult(type))
      return (type === 'test:pass' ? '.' : 'X') + (++count % 20 === 0 ? '\n' : '');
    if (type !== 'test:summary') return '';
    return failures.length === 0
      ? '\n'
      : `\n\nFailed tests:\n\n${failures.map(failureText).join('')}`;
  };
};

const tapEscaped = (text) =>
  `${text}`.replace(/[\\#]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r');

function yamlEntry([key, value]) {
  if (typeof value !== 'string')
    return `${key}: ${inspect(value, { breakLength: Infinity, compact: true })}`;
  return value.includes('\n')
    ? `${key}: |-\n${indented(value, '  ')}`
    : `${key}: '${value.replaceAll("'", "''")}'`;
}

function yamlOf({ details: { duration_ms, type, error }, file, line = 1, column = 1 }) {
  const facts = { duration_ms, type };
  if (error) {
    const thrown = thrownIn(error);
    const frames = `${thrown?.stack}`.match(/(?<=^ +at ).*/gm);
    Object.assign(facts, {
      location: file && `${file}:${line}:${column}`,
      failureType: error.failureType,
      exitCode: error.exitCode,
      signal: error.signal,
      error: error.message,
      code: thrown?.code ?? error.code,
      name: thrown?.name === 'Error' ? undefined : thrown?.name,
      expected: thrown?.expected,
      actual: thrown?.actual,
      operator: thrown?.operator,
      stack: frames ? `${frames.join('\n')}` : undefined,
    });
  }
  const given = Object.entries(facts).filter(([, value]) => value !== undefined);
  return ['---', ...given.map(yamlEntry), '...'].join('\n');
}

function tapText({ type, data }) {
  if (isResult(type)) {
    const reason = data.skip || data.todo;
    const directive = `# ${data.skip ? 'SKIP' : 'TODO'}${typeof reason === 'string' ? ` ${tapEscaped(reason)}` : ''}`;
    const line = `${type === 'test:pass' ? 'ok' : 'not ok'} ${data.testNumber} - ${tapEscaped(data.name)}`;
    return `${line}${reason ? ` ${directive}` : ''}\n${indented(yamlOf(data), '  ')}`;
  }
  if (type === 'test:start') return `# Subtest: ${tapEscaped(data.name)}`;
  if (type === 'test:plan') return `1..${data.count}`;
  return data.message === undefined ? '' : `# ${tapEscaped(`${data.message}`.replace(/\n$/, ''))}`;
}

exports.tap = function tap() {
  let header = 'TAP version 13\n';
  return (event) => {
    const text = tapText(event);
    const all = header + (text && `${indented(text, '    '.repeat(event.data.nesting ?? 0))}\n`);
    header = '';
    return all;
  };
};

const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML 1.0 has no way to write the other control characters. */
const xmlEscaped = (text) =>
  `${text}`.replace(/[&<>"]|(?![\t\n\r])\p{Cc}/gu, (found) => ENTITIES[found] ?? '\uFFFD');

function element(tag, attributes, lines = []) {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const start = `<${tag}${given.map(([name, value]) => ` ${name}="${xmlEscaped(value).replaceAll('\n', '&#10;')}"`).join('')}`;
  return lines.length === 0
    ? [`${start}/>`]
    : [`${start}>`, ...lines.map((line) => `\t${line}`), `</${tag}>`];
}

function junitLines({ name, file, details: { duration_ms, error }, skip, todo }, children) {
  const time = (duration_ms / 1000).toFixed(6);
  const failure =
    error &&
    element('failure', { type: error.failureType, message: error.message }, [
      xmlEscaped(inspect(thrownIn(error))),
    ]);
  if (children.length > 0) {
    const failures = children.filter(({ data }) => data.details.error).length;
    const skipped = children.filter(({ data }) => data.skip || data.todo).length;
    const own =
      error && error.failureType !== 'subtestsFailed'
        ? element('testcase', { name, time, classname: 'test' }, failure)
        : [];
    const counts = { disabled: 0, errors: 0, tests: children.length, failures, skipped };
    return element('testsuite', { name, time, ...counts }, [
      ...children.flatMap((child) => child.lines),
      ...own,
    ]);
  }
  const skipped =
    skip || todo
      ? element('skipped', { type: skip ? 'skipped' : 'todo', message: skip || todo })
      : [];
  return element('testcase', { name, time, classname: 'test', file, failure: error?.message }, [
    ...skipped,
    ...(failure ?? []),
  ]);
}

exports.junit = function junit() {
  const levels = [[]];
  const comments = [];
  return ({ type, data }) => {
    if (type === 'test:start') levels.push([]);
    if (isResult(type)) {
      const children = levels.pop();
      levels.at(-1).push({ data, lines: junitLines(data, children) });
    }
    if (type === 'test:diagnostic')
      comments.push(`<!-- ${xmlEscaped(data.message).replaceAll('--', '&#45;&#45;')} -->`);
    if (type !== 'test:summary') return '';
    const lines = element('testsuites', {}, [
      ...levels[0].flatMap((test) => test.lines),
      ...comments,
    ]);
    return `<?xml version="1.0" encoding="utf-8"?>\n${lines.join('\n')}\n`;
  };
};
