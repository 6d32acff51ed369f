'use strict';

const { typedArrayName } = require('internal/buffer/checks');

const { kindOf } = binding('inspect');

const KINDS = {
  isAnyArrayBuffer: ['ArrayBuffer', 'SharedArrayBuffer'],
  isArgumentsObject: ['Arguments'],
  isArrayBufferView: ['TypedArray', 'DataView'],
  isAsyncFunction: ['AsyncFunction', 'AsyncGeneratorFunction'],
  isBoxedPrimitive: ['BigInt', 'Boolean', 'Number', 'String', 'Symbol'],
  isGeneratorFunction: ['GeneratorFunction', 'AsyncGeneratorFunction'],
  isGeneratorObject: ['Generator'],
  isModuleNamespaceObject: ['Module'],
  isNativeError: ['Error'],
};
const NAMED_AFTER_KIND =
  'ArrayBuffer DataView Date Map MapIterator Promise Proxy RegExp Set SetIterator ' +
  'SharedArrayBuffer TypedArray WeakMap WeakSet';
const ELEMENT_TYPES =
  'BigInt64 BigUint64 Float16 Float32 Float64 Int8 Int16 Int32 Uint8 Uint8Clamped Uint16 Uint32';

for (const kind of NAMED_AFTER_KIND.split(' ')) KINDS[`is${kind}`] = [kind];
for (const kind of KINDS.isBoxedPrimitive) KINDS[`is${kind}Object`] = [kind];

for (const [name, kinds] of Object.entries(KINDS)) {
  exports[name] = (value) => kinds.includes(kindOf(value));
}
exports.isKeyObject = (value) => require('internal/crypto/keys').isKeyObject(value);
exports.isCryptoKey = (value) =>
  require('internal/crypto/web/key').keyObjectOf(value) !== undefined;
// Nothing makes one.
exports.isExternal = () => false;
for (const type of ELEMENT_TYPES.split(' ')) {
  exports[`is${type}Array`] = (value) => typedArrayName.call(value) === `${type}Array`;
}
