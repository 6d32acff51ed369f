// Takes the types out of TypeScript, with the sucrase package. Every line stays where it was.
'use strict';

const { codedError } = require('internal/errors');
const { loaderFor } = require('internal/package-files');

const { compileMvnpm, hasMvnpm } = binding('builtins');

const pathOf = (id) => `sucrase/3.35.1/dist/${id}.js`;

// Its dependencies serve source maps, debugging and a check of the options, which are constant here.
const skipOptionCheck = (exports) => void (exports.validateOptions = () => {});
const sucrase = loaderFor({
  compile: (id) => (id === 'Options' ? skipOptionCheck : compileMvnpm(pathOf(id))),
  locate: (id) => (hasMvnpm(pathOf(id)) ? id : `${id}/index`),
  external: () => ({}),
});

const OPTIONS = { transforms: ['typescript'], disableESTransforms: true, keepUnusedImports: true };
const HAS_A_VALUE = /^(const|let|var|function|class|enum)$/;

/** Sucrase takes every namespace for types, and so would drop the code in one. */
function requireNoNamespaceCode(source, filename) {
  if (!/\b(namespace|module)\s+[\w$.]+\s*\{/.test(source)) return;
  const words = sucrase('parser/index')
    .parse(source, false, true, false)
    .tokens.map(({ start, end, isType }) => ({ text: source.slice(start, end), isType }));
  for (let at = 0; at < words.length; at++) {
    if (!words[at].isType || !/^(namespace|module|global)$/.test(words[at].text)) continue;
    let end = at + 1;
    while (/^[\w$.'"]/.test(words[end]?.text ?? '')) end++;
    if (words[end]?.text !== '{') continue;
    const isDeclared = words[at - 1]?.text === 'declare';
    for (let depth = 1; depth > 0;) {
      const { text } = words[++end];
      depth += text === '}' ? -1 : Number(text.endsWith('{'));
      const startsStatement = /^[{};]$|^(export|async|abstract)$/.test(words[end - 1].text);
      if (
        !isDeclared &&
        startsStatement &&
        HAS_A_VALUE.test(text) &&
        !/^[:?(]/.test(words[end + 1].text)
      ) {
        const message = `${filename}: TypeScript namespace declaration is not supported in strip-only mode`;
        throw codedError(SyntaxError, 'ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX', message);
      }
    }
    at = end;
  }
}

exports.strip = function strip(source, filename) {
  let code;
  try {
    ({ code } = sucrase('index').transform(source, OPTIONS));
  } catch (error) {
    if (error?.loc === undefined) throw error;
    throw codedError(SyntaxError, 'ERR_INVALID_TYPESCRIPT_SYNTAX', `${filename}: ${error.message}`);
  }
  requireNoNamespaceCode(source, filename);
  return code;
};
