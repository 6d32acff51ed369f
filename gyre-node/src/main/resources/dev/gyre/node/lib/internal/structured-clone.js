// The structured clone of the HTML standard. Java copies the language's own values; a class of
// Node's describes an instance as [kind, ...fields], from which any thread can revive it.
'use strict';

const { codedError, missingArgs } = require('internal/errors');

const native = binding('clone');
const { kindOf } = binding('inspect');

/** A class that can be cloned has a method under this symbol, which returns the description. */
const CLONE = Symbol.for('gyre.clone');
/**
 * One that can be transferred has a method under this one. It throws if the object cannot leave
 * now, and else returns the function that gives the object up and describes it.
 */
const TRANSFER = Symbol.for('gyre.transfer');

const streams = () => require('internal/web-streams/transfer');

const REVIVERS = {
  __proto__: null,
  Blob: (bytes, type) => new (require('internal/blob').Blob)([bytes], { type }),
  File: (bytes, name, options) => new (require('internal/blob').File)([bytes], name, options),
  CryptoKey: (inner, ...rest) => require('internal/crypto/web/key').makeKey(revive(inner), ...rest),
  DOMException: (message, name, stack) =>
    Object.assign(new (require('internal/dom-exception'))(message, name), { stack }),
  FileHandle: (fd) => require('internal/fs/file-handle').receive(fd),
  KeyObject: (type, content) =>
    new (require('internal/crypto/keys').KeyObject)(
      type,
      type === 'secret' ? require('buffer').Buffer.from(content) : content,
    ),
  MessagePort: (mailbox) => require('internal/worker/port').portOn(mailbox),
  ReadableStream: (link) => streams().readableOn(link),
  WritableStream: (link) => streams().writableOn(link),
  SocketAddress: (fields) => new (require('net').SocketAddress)(fields),
  X509Certificate: (pem) => new (require('crypto').X509Certificate)(pem),
  TransformStream: (readable, writable) => streams().transformOn(readable, writable),
};

const cannotClone = (message) => new (require('internal/dom-exception'))(message, 'DataCloneError');
const isObject = (value) => Object(value) === value;
const isIterable = (value) => isObject(value) && typeof value[Symbol.iterator] === 'function';
const wrongType = (message) => codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);

function revive([kind, ...fields]) {
  if (kind in REVIVERS) return REVIVERS[kind](...fields);
  throw cannotClone(`An object of the unknown kind ${kind} could not be cloned.`);
}

const packer = native.packer(CLONE, cannotClone, (item) => item[TRANSFER]()(), revive);
const untransferable = new WeakSet();

if (kindOf(process.env) === 'Proxy') native.mark(process.env, 'PLAIN');

/** Returns the list, if all in it can be transferred. */
function checkTransfers(list) {
  const seen = new Set();
  for (const item of list) {
    const isMemory = kindOf(item) === 'ArrayBuffer';
    if (untransferable.has(item)) throw cannotClone('Cannot transfer object of unsupported type.');
    if (!isMemory && typeof item?.[TRANSFER] !== 'function') {
      throw cannotClone('Found invalid value in transferList.');
    }
    if (seen.has(item)) {
      throw cannotClone(`Transfer list contains duplicate ${item.constructor.name}`);
    }
    seen.add(item);
    if (!isMemory) item[TRANSFER]();
    else if (item.detached)
      throw cannotClone('An ArrayBuffer is detached and could not be cloned.');
  }
  return list;
}

/** The checked list from the second argument of a postMessage. */
function transfersOf(given) {
  if (given === undefined || given === null) return [];
  if (!isObject(given)) throw wrongType('Optional transferList argument must be an iterable');
  const list = isIterable(given) ? given : given.transfer;
  if (list === undefined) return [];
  if (!isIterable(list)) throw wrongType('Optional options.transfer argument must be an iterable');
  return checkTransfers([...list]);
}

function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw missingArgs('value');
  const refuse = (why) => wrongType(`Failed to execute 'structuredClone': ${why}`);
  if (!isObject(options ?? {})) throw refuse('Options cannot be converted to a dictionary');
  const { transfer = [] } = options ?? {};
  if (!isIterable(transfer)) throw refuse('transfer in Options can not be converted to sequence.');
  return native.unpack(packer, native.pack(packer, value, checkTransfers([...transfer])))[0];
}

module.exports = {
  CLONE,
  TRANSFER,
  cannotClone,
  packer,
  structuredClone,
  transfersOf,
  pack: (value, transfers = []) => native.pack(packer, value, transfers),
  /** Returns the value, followed by the objects that were transferred. */
  unpack: (parcel) => native.unpack(packer, parcel),
  uncloneable: () => cannotClone('Cannot clone object of unsupported type.'),
  /** The error for cloning what can only be transferred. */
  notListed: () =>
    cannotClone('Object that needs transfer was found in message but not listed in transferList'),
  isMarkedAsUntransferable: (value) => untransferable.has(value),
  markAsUntransferable(value) {
    if (isObject(value)) untransferable.add(value);
  },
  markAsUncloneable(value) {
    if (isObject(value)) native.mark(value, 'UNCLONEABLE');
  },
};
