// The engine's message for a module that does not parse is a series of three-line complaints:
// "file:line:column problem", the line, and a caret. They describe the module's wrapper function.
'use strict';

/** How much of a long line, as in minified code, is quoted on each side of the problem. */
const CONTEXT = 80;

/** The first complaint, since the rest follow from it, with its place in the user's own text. */
exports.locate = function locate(source, filename, error) {
  const [complaint, quoted = ''] = error.message.split('\n');
  const parts = /^:(\d+):(\d+) (.*)/.exec(complaint.slice(filename.length));
  if (parts === null) return { problem: complaint.replace(`${filename}: `, '') };

  const lines = source.split(/\r\n|\n|\r/);
  const [, line, offset, problem] = parts;
  const text = lines[line - 1];
  if (text === undefined) {
    const column = lines.at(-1).length;
    return {
      problem: 'Unexpected end of input, or a stray brace',
      line: lines.length,
      column,
      text: lines.at(-1),
    };
  }
  const wrapperLength = line === '1' ? quoted.trimEnd().length - text.trimEnd().length : 0;
  return { problem, line, column: Math.max(0, offset - wrapperLength), text };
};

/** The line, and a caret under it. */
exports.excerpt = function excerpt(text, column) {
  const before = text.slice(Math.max(0, column - CONTEXT), column);
  return `${before}${text.slice(column, column + CONTEXT)}\n${before.replace(/\S/g, ' ')}^`;
};

exports.inTermsOf = function inTermsOf(source, filename, error) {
  if (!(error instanceof SyntaxError)) return error;
  const { problem, line, column, text } = exports.locate(source, filename, error);
  if (line === undefined) return error;
  return new SyntaxError(
    `${filename}:${line}:${column + 1} ${problem}\n${exports.excerpt(text, column)}`,
  );
};
