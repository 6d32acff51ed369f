'use strict';

const { Buffer } = require('buffer');
const { bytesOf, copyOf, dataOf } = require('internal/crypto/bytes');
const { secretOf } = require('internal/crypto/keys');
const { STATE, defineLazyStream } = require('internal/crypto/lazy-stream');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateInteger, validateObject, validateString } = require('internal/validate');

const native = binding('crypto');
const GCM_TAG_LENGTHS = [4, 8, 12, 13, 14, 15, 16];

const kinds = native.ciphers().map(([name, nid, mode, keyLength, ivLength, blockSize]) => ({
  mode,
  name,
  nid,
  ...(mode === 'stream' ? {} : { blockSize }),
  ...(ivLength > 0 ? { ivLength } : {}),
  keyLength,
}));
const kindOf = (id) => kinds.find(({ name, nid }) => nid === id || name === native.cipherName(id));

const invalidState = (call) =>
  codedError(Error, 'ERR_CRYPTO_INVALID_STATE', `Invalid state for operation ${call}`);

function checkTagLength(mode, length, isAllowed = true) {
  const fits = mode === 'gcm' ? GCM_TAG_LENGTHS.includes(length) : length >= 1 && length <= 16;
  if (fits && isAllowed) return;
  const message = `Invalid authentication tag length: ${length}`;
  throw codedError(TypeError, 'ERR_CRYPTO_INVALID_AUTH_TAG', message);
}

const starter = (encrypts) => (name, key, iv, options) => {
  validateString(name, 'cipher');
  const secret = secretOf(key, 'key', options?.encoding);
  const handle = native.startCipher(
    name,
    encrypts,
    secret,
    iv === null ? undefined : bytesOf(iv, 'iv'),
  );
  const { mode } = kindOf(name);
  const isAuthenticated = mode === 'gcm' || mode === 'stream';
  const tagLength = options?.authTagLength ?? undefined;
  if (tagLength !== undefined && tagLength >>> 0 !== tagLength) {
    throw invalidArgValue('options.authTagLength', tagLength);
  }
  if (tagLength !== undefined && isAuthenticated) checkTagLength(mode, tagLength);
  return { handle, encrypts, mode, isAuthenticated, tagLength, isPadded: true, options };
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
    return output(state, native.updateCipher(state.handle, bytes, state.isPadded), outputEncoding);
  },
  final(encoding) {
    const state = this[STATE];
    if (state.isFinished) throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state');
    state.isFinished = true;
    const last = native.finishCipher(state.handle, state.isPadded);
    if (state.isAuthenticated && !state.encrypts && !native.hasTag(state.handle, state.tag)) {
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
    const { handle, isAuthenticated, isFinished } = this[STATE];
    const bytes = bytesOf(data, 'aadbuf', options?.encoding);
    if (!isAuthenticated || isFinished || !native.authenticateAlso(handle, bytes))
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
    const { handle, isAuthenticated, isFinished, tagLength } = this[STATE];
    if (!isAuthenticated || !isFinished) throw invalidState('getAuthTag');
    return Buffer.from(native.tag(handle)).subarray(0, tagLength);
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
    return options[part] === kind?.[part] || (part === 'ivLength' && kind?.mode === 'gcm');
  };
  return fits('keyLength') && fits('ivLength') && kind ? { ...kind, ...options } : undefined;
}

module.exports = {
  Cipheriv,
  Decipheriv,
  createCipheriv: (...args) => new Cipheriv(...args),
  createDecipheriv: (...args) => new Decipheriv(...args),
  getCipherInfo,
  getCiphers: () => kinds.map(({ name }) => name).sort(),
};
