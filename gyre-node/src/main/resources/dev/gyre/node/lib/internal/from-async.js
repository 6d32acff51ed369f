// Array.fromAsync, which the engine lacks.
'use strict';

exports.fromAsync = async function fromAsync(items, map = undefined, self = undefined) {
  if (map !== undefined && typeof map !== 'function') {
    throw new TypeError(`${String(map)} is not a function`);
  }
  const isIterable = (items[Symbol.asyncIterator] ?? items[Symbol.iterator] ?? null) !== null;
  const result = typeof this === 'function' && this.prototype ? new this() : [];
  let length = 0;
  for await (const item of isIterable ? items : Array.from(items)) {
    result[length] = map === undefined ? item : await map.call(self, item, length);
    length++;
  }
  result.length = length;
  return result;
};
