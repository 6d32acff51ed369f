// How each kind of object is shown. An outline has some of:
//   text         all there is to show, unless the object also has properties
//   style        the colour of that text
//   open, close  the brackets, with the title that precedes them
//   keys         the properties to show
//   items()      the entries that precede the properties, unless isEmpty
//   list         the elements, if the entries may be set in columns
'use strict';

const { more, showPrimitive } = require('internal/inspect/primitives');

const { internals, namedKeys } = binding('inspect');

const TypedArray = Object.getPrototypeOf(Uint8Array);

/** Reads a built-in getter, which a subclass or a missing prototype cannot affect. */
const intrinsic = (Type, name, object) => Reflect.get(Type.prototype, name, object);

function limited(iterable, size, printer, show) {
  const entries = [];
  for (const element of iterable) {
    if (entries.length >= printer.itemLimit) break;
    entries.push(show(element));
  }
  return entries.length < size ? [...entries, more(size - entries.length, 'item')] : entries;
}

function elementsOf(array, printer) {
  const entries = [];
  let present;
  let index = 0;
  while (index < array.length && entries.length < printer.itemLimit) {
    if (Object.hasOwn(array, index)) {
      entries.push(printer.propertyValue(array, index++));
      continue;
    }
    // A gap can be billions long, so its end is looked up and not walked to.
    present ??= Object.keys(array).map(Number);
    const end = present.find((key) => key > index && Number.isInteger(key)) ?? array.length;
    const gap = end - index;
    entries.push(printer.options.stylize(`<${gap} empty item${gap > 1 ? 's' : ''}>`, 'undefined'));
    index = end;
  }
  return index < array.length ? [...entries, more(array.length - index, 'item')] : entries;
}

function listOutline(title, list, length, printer, items) {
  const keys = printer.keysOf(list, namedKeys(list));
  return { open: `${title}[`, close: ']', keys, list, isEmpty: length === 0, items };
}

const titled = (title, items, isEmpty = false) => ({ open: `${title} {`, items, isEmpty });

function collection(Type, show) {
  return (object, identity, printer) => {
    const size = intrinsic(Type, 'size', object);
    const elements = Type.prototype[Symbol.iterator].call(object);
    const items = () => limited(elements, size, printer, (element) => show(element, printer));
    return titled(identity.title(Type.name, `(${size})`), items, size === 0);
  };
}

const iteratorOver = (name) => (iterator, identity, printer) => {
  const [mode, pairs] = internals(iterator);
  const pick = (pair) => (mode === 'entries' ? pair : pair[mode === 'keys' ? 0 : 1]);
  const items = () => limited(pairs, pairs.length, printer, (pair) => printer.nested(pick(pair)));
  return titled(`[${name} ${mode === 'entries' ? 'Entries' : 'Iterator'}]`, items);
};

const weak = (name) => (object, identity, printer) =>
  titled(identity.title(name), () => [printer.options.stylize('<items unknown>', 'special')]);

const boxed = (Type) => (object, identity, printer) => {
  const { className, tag } = identity;
  const plain = { ...printer.options, stylize: String };
  const value = showPrimitive(Type.prototype.valueOf.call(object), plain, 0);
  const subclass = className === Type.name ? '' : ` (${className ?? 'null prototype'})`;
  return {
    text: `[${Type.name}${subclass}: ${value}]${tag && ` [${tag}]`}`,
    style: Type.name.toLowerCase(),
    keys: printer.keysOf(object, namedKeys(object)),
  };
};

const callable =
  (kind) =>
  (fn, { className, tag }) => {
    const orphan = className === null ? ' (null prototype)' : '';
    const name = fn.name === '' ? ' (anonymous)' : `: ${String(fn.name)}`;
    const subclass = className === null || className === kind ? '' : ` ${className}`;
    return { text: `[${kind}${orphan}${name}]${subclass}${tag && ` [${tag}]`}`, style: 'special' };
  };

const memory = (Type) => (buffer, identity, printer) => {
  const { stylize } = printer.options;
  function contents() {
    if (buffer.detached) return stylize('(detached)', 'special');
    const bytes = new Uint8Array(buffer);
    const shown = Array.from(bytes.subarray(0, printer.itemLimit));
    const words = shown.map((byte) => byte.toString(16).padStart(2, '0'));
    if (shown.length < bytes.length) words.push(more(bytes.length - shown.length, 'byte'));
    return `${stylize('[Uint8Contents]', 'special')}: <${words.join(' ')}>`;
  }
  const items = () => [
    contents(),
    printer.slot('byteLength', intrinsic(Type, 'byteLength', buffer)),
  ];
  return titled(identity.title(Type.name), items);
};

function literal(kind, identity, text) {
  const title = identity.isJust(kind) ? '' : `${identity.title(kind)} `;
  return { text: title + text, style: kind.toLowerCase() };
}

module.exports = {
  Array(array, identity, printer) {
    const title = identity.isJust('Array')
      ? ''
      : `${identity.title('Array', `(${array.length})`)} `;
    return listOutline(title, array, array.length, printer, () => elementsOf(array, printer));
  },

  Arguments: () => titled('[Arguments]'),

  TypedArray(array, identity, printer) {
    const length = intrinsic(TypedArray, 'length', array);
    const title = identity.title(intrinsic(TypedArray, Symbol.toStringTag, array), `(${length})`);
    const elements = length === 0 ? [] : TypedArray.prototype.values.call(array);
    const items = () => limited(elements, length, printer, (element) => printer.nested(element));
    return listOutline(`${title} `, array, length, printer, items);
  },

  Map: collection(Map, ([key, value], p) => `${p.nested(key)} => ${p.nested(value)}`),
  Set: collection(Set, (element, printer) => printer.nested(element)),
  MapIterator: iteratorOver('Map'),
  SetIterator: iteratorOver('Set'),
  WeakMap: weak('WeakMap'),
  WeakSet: weak('WeakSet'),

  Promise(promise, identity, printer) {
    const [state, result] = internals(promise);
    const label = printer.options.stylize(`<${state}>`, 'special');
    const entry = () => (state === 'rejected' ? `${label} ` : '') + printer.nested(result);
    return titled(identity.title('Promise'), () => [state === 'pending' ? label : entry()]);
  },

  ArrayBuffer: memory(ArrayBuffer),
  SharedArrayBuffer: memory(SharedArrayBuffer),

  DataView(view, identity, printer) {
    const show = (name) => printer.slot(name, intrinsic(DataView, name, view));
    return titled(identity.title('DataView'), () =>
      ['byteLength', 'byteOffset', 'buffer'].map(show),
    );
  },

  Date(date, identity) {
    const time = Date.prototype.getTime.call(date);
    return literal('Date', identity, new Date(time).toJSON() ?? 'Invalid Date');
  },

  RegExp: (pattern, identity) => literal('RegExp', identity, String(new RegExp(pattern))),

  BigInt: boxed(BigInt),
  Boolean: boxed(Boolean),
  Number: boxed(Number),
  String: boxed(String),
  Symbol: boxed(Symbol),

  Function: callable('Function'),
  AsyncFunction: callable('AsyncFunction'),
  GeneratorFunction: callable('GeneratorFunction'),
  AsyncGeneratorFunction: callable('AsyncGeneratorFunction'),

  Class(type, { className, tag }) {
    const parent = className === null ? '[null prototype]' : Object.getPrototypeOf(type).name;
    const words = [
      'class',
      (Object.hasOwn(type, 'name') && String(type.name)) || '(anonymous)',
      tag && `[${tag}]`,
      parent && `extends ${parent}`,
    ];
    return { text: `[${words.filter(Boolean).join(' ')}]`, style: 'special' };
  },

  Error: (...args) => require('internal/inspect/error')(...args),

  Module: (namespace, identity) => titled(identity.title('Module')),

  Other(object, identity) {
    if (identity.isJust('Object')) return {};
    // Its own way to be shown is turned off, as in an assertion's message, and all else is private.
    const isUrl = identity.className === 'URL' && require('internal/url/url').isUrl(object);
    return isUrl ? { text: object.href } : titled(identity.title('Object'));
  },
};
