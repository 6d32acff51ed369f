// The engine's message for a module that does not parse is a series of three-line complaints:
// "file:line:column problem", the line, and a caret. They describe the module's wrapper function.
'use strict';

const ES_MODULE_PROBLEM = / but found (import|export)$| import\.meta outside a module$/;

/** How much of a long line, as in minified code, is quoted on each side of the problem. */
const CONTEXT = 80;

exports.isEsModuleSyntax = (error) => ES_MODULE_PROBLEM.test(error.message.split('\n')[0]);

/** Keeps the first complaint, since the rest follow from it, and quotes the user's own text. */
exports.inTermsOf = function inTermsOf(source, filename, error) {
  if (!(error instanceof SyntaxError)) return error;
  const [complaint, quoted] = error.message.split('\n');
  const parts = /^:(\d+):(\d+) (.*)/.exec(complaint.slice(filename.length));
  if (parts === null) return error;

  const lines = source.split(/\r\n|\n|\r/);
  const [, line, offset, problem] = parts;
  const text = lines[line - 1];
  if (text === undefined) {
    return new SyntaxError(`${filename}:${lines.length} Unexpected end of input, or a stray brace`);
  }
  const wrapperLength = line === '1' ? quoted.trimEnd().length - text.trimEnd().length : 0;
  const column = Math.max(0, offset - wrapperLength);
  const before = text.slice(Math.max(0, column - CONTEXT), column);
  const excerpt = before + text.slice(column, column + CONTEXT);
  const caret = `${before.replace(/\S/g, ' ')}^`;
  return new SyntaxError(`${filename}:${line}:${column + 1} ${problem}\n${excerpt}\n${caret}`);
};
