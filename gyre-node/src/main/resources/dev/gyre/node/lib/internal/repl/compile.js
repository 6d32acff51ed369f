// Makes a script of what was typed. Every question about syntax is put to the engine's parser.
'use strict';

const vm = require('vm');

const IDENTIFIER = /[\p{ID_Start}$_][\p{ID_Continue}$]*/gu;

/** Whatever is left open in the text is closed by one of these, if it is a template or comment. */
const CLOSERS = ['\n`', '\n*/'];

class Recoverable extends SyntaxError {
  constructor(err) {
    super();
    this.err = err;
  }
}

function problemIn(source) {
  try {
    new vm.Script(source);
    return undefined;
  } catch (error) {
    return error;
  }
}

const inAsync = (body) => `(async () => {${body}\n})()`;
const parses = (source) => problemIn(source) === undefined;
const endsEarly = (error) => /\beof\b/.test(error.message);

function isUnfinished(code) {
  // An opening with no end lets await be used, and makes even complete code end early.
  const problemAfter = (closer) => problemIn(`async () => {${code}${closer}`);
  const reachesEnd = (closer) => endsEarly(problemAfter(closer) ?? { message: '' });
  return reachesEnd('') || (/`|\/\*/.test(code) && CLOSERS.some(reachesEnd));
}

/** A name is declared at the top level if declaring it again is an error. */
function declaredIn(code) {
  const names = [...new Set(code.match(IDENTIFIER))];
  return names.filter(
    (name) => !parses(inAsync(`${code}\n;let ${name}`)) && parses(inAsync(`let ${name}`)),
  );
}

/** Its result is the promise of [value]. What it declares becomes properties of the global. */
function awaiting(code) {
  const publish = `Object.assign(globalThis, { ${declaredIn(code).join(', ')} })`;
  const text = code.trim().replace(/;$/, '');
  for (const cut of new Set([0, text.lastIndexOf(';') + 1])) {
    const [statements, last] = [text.slice(0, cut), text.slice(cut)];
    const source = inAsync(`${statements}\nreturn [(${last}\n), ${publish}]`);
    const declares = /^\s*(async\s+function|function|class)\b/.test(last);
    if (!declares && parses(inAsync(statements)) && parses(source)) return source;
  }
  return inAsync(`${code}\n;${publish}; return []`);
}

/** Gives { script, awaits }. Throws a Recoverable if more lines could complete the code. */
function compile(code, filename) {
  const options = {
    filename,
    importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  };
  const asObject = `(${code}\n)`;
  if (/^\s*\{[^]*\}\s*$/.test(code) && parses(asObject)) code = asObject;
  if (/\bawait\b/.test(code) && parses(inAsync(code))) {
    return { script: new vm.Script(awaiting(code), options), awaits: true };
  }
  try {
    return { script: new vm.Script(code, options), awaits: false };
  } catch (error) {
    throw !parses(inAsync(code)) && isUnfinished(code) ? new Recoverable(error) : error;
  }
}

module.exports = { Recoverable, compile };
