// The engine's WebAssembly, with what Node adds: compiling a Response, and importing a module.
'use strict';

const { namespace } = binding('webassembly');
const errors = () => require('internal/errors');

async function bytesOf(source) {
  const response = await source;
  if (!(response instanceof Response)) {
    const expected = 'an instance of Response or an Promise resolving to Response';
    throw errors().invalidArgType('source', expected, response);
  }
  const type = response.headers.get('Content-Type');
  const problem =
    (type !== 'application/wasm' && `has unsupported MIME type '${type}'`) ||
    (!response.ok && `has status code ${response.status}`) ||
    (response.bodyUsed && 'body has already been used');
  if (!problem) return response.arrayBuffer();
  const message = `WebAssembly response ${problem}`;
  throw errors().codedError(TypeError, 'ERR_WEBASSEMBLY_RESPONSE', message);
}

if (namespace !== undefined) {
  namespace.compileStreaming = async (source) => namespace.compile(await bytesOf(source));
  namespace.instantiateStreaming = async (source, imports) =>
    namespace.instantiate(await bytesOf(source), imports);
}

exports.namespace = namespace;

/** The standard keeps these prefixes for the built-ins of WebAssembly. */
function refuseReservedNames(compiled, url) {
  const isReserved = (name) => /^wasm(-js)?:/.test(name);
  const refuse = (what, name) => {
    throw new namespace.LinkError(`Invalid Wasm ${what} "${name}" in ${url}`);
  };
  for (const { module, name } of namespace.Module.imports(compiled)) {
    if (module.startsWith('wasm-js:')) refuse('import', module);
    if (isReserved(name)) refuse('import name', name);
  }
  for (const { name } of namespace.Module.exports(compiled))
    if (isReserved(name)) refuse('export', name);
}

/**
 * An ES module that stands for a binary one: its text, and what that finds in `import.meta`.
 * A global is exported as the value that it has at first.
 */
exports.asEsModule = function asEsModule(bytes, url) {
  if (namespace === undefined) {
    const remedy = "without org.graalvm.wasm:wasm-language among the host's dependencies";
    throw errors().unsupported(`WebAssembly ${remedy}: ${url}`);
  }
  const compiled = new namespace.Module(bytes);
  refuseReservedNames(compiled, url);
  const quote = JSON.stringify;
  const needed = [...new Set(namespace.Module.imports(compiled).map((entry) => entry.module))];
  const names = namespace.Module.exports(compiled).map((entry) => entry.name);
  const source = [
    ...needed.map((specifier, n) => `import * as in${n} from ${quote(specifier)};`),
    `const all = import.meta.instantiate([${needed.map((_, n) => `in${n}`)}]);`,
    ...names.map((name, n) => `const out${n} = all[${n}]; export { out${n} as ${quote(name)} };`),
  ].join('');
  function instantiate(modules) {
    const imports = Object.fromEntries(needed.map((specifier, n) => [specifier, modules[n]]));
    const { exports: exported } = new namespace.Instance(compiled, imports);
    return names
      .map((name) => exported[name])
      .map((value) => (value instanceof namespace.Global ? value.value : value));
  }
  return { source, meta: { instantiate } };
};
