'use strict';

const { Buffer } = require('buffer');
const { bytesOf, copyOf, dataOf } = require('internal/crypto/bytes');
const { secretOf } = require('internal/crypto/keys');
const { STATE, defineLazyStream } = require('internal/crypto/lazy-stream');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateInteger, validateObject, validateString } = require('internal/validate');

const native = binding('crypto');
const TAG_LENGTHS = {
  ccm: [4, 6, 8, 10, 12, 14, 16],
  gcm: [4, 8, 12, 13, 14, 15, 16],
  ocb: [8, 9, 10, 11, 12, 13, 14, 15, 16],
};
const WHOLE_MODES = ['ccm', 'ocb', 'wrap'];
const ALIASES = ['aes128', 'aes192', 'aes256', 'aes128-wrap', 'aes192-wrap', 'aes256-wrap', 'des3'];

const wholeCiphers = () => require('internal/crypto/whole-ciphers');

/** It has the methods of a `WholeRun`. */
class StreamingRun {
  #handle;

  constructor(name, key, iv, { encrypts }) {
    this.#handle = native.startCipher(name, encrypts, key, iv);
  }

  authenticateAlso(bytes) {
    return native.authenticateAlso(this.#handle, bytes);
  }

  update(bytes, isPadded) {
    return native.updateCipher(this.#handle, bytes, isPadded);
  }

  finish(isPadded) {
    return native.finishCipher(this.#handle, isPadded);
  }

  tag() {
    return native.tag(this.#handle);
  }

  hasTag(tag) {
    return native.hasTag(this.#handle, tag);
  }
}

const kinds = native.ciphers().map(([name, nid, mode, keyLength, ivLength, blockSize]) => ({
  mode,
  name,
  nid,
  ...(mode === 'stream' ? {} : { blockSize }),
  ...(ivLength > 0 ? { ivLength } : {}),
  keyLength,
}));
function kindOf(id) {
  const wanted = native.cipherName(id);
  return kinds.find(({ name, nid }) => nid === id || name === wanted);
}

const invalidState = (call) =>
  codedError(Error, 'ERR_CRYPTO_INVALID_STATE', `Invalid state for operation ${call}`);

function checkTagLength(mode, length, isAllowed = true) {
  const fits = TAG_LENGTHS[mode]?.includes(length) ?? (length >= 1 && length <= 16);
  if (fits && isAllowed) return;
  const message = `Invalid authentication tag length: ${length}`;
  throw codedError(TypeError, 'ERR_CRYPTO_INVALID_AUTH_TAG', message);
}

const starter = (encrypts) => (name, key, iv, options) => {
  validateString(name, 'cipher');
  const secret = secretOf(key, 'key', options?.encoding);
  const nonce = iv === null ? undefined : bytesOf(iv, 'iv');
  const kind = kindOf(name);
  const mode = kind?.mode;
  const isAuthenticated = mode in TAG_LENGTHS || mode === 'stream';
  const tagLength = options?.authTagLength ?? undefined;
  if (tagLength !== undefined && tagLength >>> 0 !== tagLength) {
    throw invalidArgValue('options.authTagLength', tagLength);
  }
  if (tagLength !== undefined && isAuthenticated) checkTagLength(mode, tagLength);
  const run = WHOLE_MODES.includes(mode)
    ? new (wholeCiphers().WholeRun)(kind, secret, nonce, { encrypts, tagLength })
    : new StreamingRun(name, secret, nonce, { encrypts });
  return { run, encrypts, mode, isAuthenticated, tagLength, isPadded: true, options };
};

/** Text comes out whole, though a block may end in the middle of a character. */
function output(state, memory, encoding, isLast) {
  const bytes = Buffer.from(memory);
  if (!encoding || encoding === 'buffer') return bytes;
  const decoder = new (require('string_decoder').StringDecoder)(encoding);
  state.decoder ??= decoder;
  if (decoder.encoding !== state.decoder.encoding) {
    throw codedError(Error, 'ERR_INTERNAL_ASSERTION', 'Cannot change encoding');
  }
  return isLast ? state.decoder.end(bytes) : state.decoder.write(bytes);
}

const shared = {
  update(data, inputEncoding, outputEncoding) {
    const state = this[STATE];
    const bytes = dataOf(data, inputEncoding);
    if (state.isFinished) throw new Error('Trying to add data in unsupported state');
    return output(state, state.run.update(bytes, state.isPadded), outputEncoding);
  },
  final(encoding) {
    const state = this[STATE];
    if (state.isFinished) throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state');
    state.isFinished = true;
    const last = state.run.finish(state.isPadded);
    if (state.isAuthenticated && !state.encrypts && !state.run.hasTag(state.tag)) {
      throw new Error('Unsupported state or unable to authenticate data');
    }
    return output(state, last, encoding, true);
  },
  setAutoPadding(isPadded) {
    if (this[STATE].isFinished) throw invalidState('setAutoPadding');
    this[STATE].isPadded = Boolean(isPadded);
    return this;
  },
  setAAD(data, options) {
    const { run, isAuthenticated, isFinished } = this[STATE];
    const bytes = bytesOf(data, 'aadbuf', options?.encoding);
    if (!isAuthenticated || isFinished || !run.authenticateAlso(bytes, options))
      throw invalidState('setAAD');
    return this;
  },
  _transform(chunk, encoding, done) {
    done(null, this.update(chunk, encoding));
  },
  _flush(done) {
    let last;
    try {
      last = this.final();
    } catch (error) {
      return done(error);
    }
    done(null, last);
  },
};

const Cipheriv = defineLazyStream('Cipheriv', 'Transform', starter(true), {
  ...shared,
  getAuthTag() {
    const { run, isAuthenticated, isFinished, tagLength } = this[STATE];
    if (!isAuthenticated || !isFinished) throw invalidState('getAuthTag');
    return Buffer.from(run.tag()).subarray(0, tagLength);
  },
});

let hasWarned = false;

const Decipheriv = defineLazyStream('Decipheriv', 'Transform', starter(false), {
  ...shared,
  setAuthTag(given, encoding) {
    const state = this[STATE];
    const tag = copyOf(bytesOf(given, 'buffer', encoding));
    if (!state.isAuthenticated || state.isFinished || state.tag) throw invalidState('setAuthTag');
    const wanted = state.tagLength ?? (state.mode === 'gcm' ? tag.length : 16);
    checkTagLength(state.mode, tag.length, tag.length === wanted);
    if (state.tagLength === undefined && tag.length < 16 && !hasWarned) {
      hasWarned = true;
      process.emitWarning(
        'Using AES-GCM authentication tags of less than 128 bits without specifying the authTagLength option when initializing decryption is deprecated.',
        'DeprecationWarning',
        'DEP0182',
      );
    }
    state.tag = tag;
    state.run.expect?.(tag);
    return this;
  },
});

function getCipherInfo(nameOrNid, options = {}) {
  if (typeof nameOrNid !== 'string' && typeof nameOrNid !== 'number') {
    throw invalidArgType('nameOrNid', 'one of type string or number', nameOrNid);
  }
  validateObject(options, 'options');
  const kind = kindOf(nameOrNid);
  const fits = (part) => {
    if (options[part] === undefined) return true;
    validateInteger(options[part], `options.${part}`);
    if (part === 'keyLength' || kind === undefined) return options[part] === kind?.[part];
    return kind.mode === 'gcm' || wholeCiphers().takesIv(kind, options[part]);
  };
  return fits('keyLength') && fits('ivLength') && kind ? { ...kind, ...options } : undefined;
}

module.exports = {
  Cipheriv,
  Decipheriv,
  createCipheriv: (...args) => new Cipheriv(...args),
  createDecipheriv: (...args) => new Decipheriv(...args),
  getCipherInfo,
  getCiphers: () => [...kinds.map(({ name }) => name), ...ALIASES].sort(),
};
