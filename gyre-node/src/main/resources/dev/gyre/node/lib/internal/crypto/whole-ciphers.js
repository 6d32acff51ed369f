// CCM, OCB and key wrap, which Java runs on a whole message. The first two have a tag.
'use strict';

const { Buffer } = require('buffer');
const { copyOf } = require('internal/crypto/bytes');
const { codedError, invalidArgValue } = require('internal/errors');

const native = binding('crypto');

const NOTHING = Buffer.alloc(0);
const IV_RANGES = { ccm: [7, 13], ocb: [1, 15] };

const unsupportedState = () => new Error('Trying to add data in unsupported state');

function takesIv({ mode, ivLength }, length) {
  const [least, most] = IV_RANGES[mode] ?? [ivLength, ivLength];
  return length >= least && length <= most;
}

class WholeRun {
  #pieces = [];
  #also = [];
  #tag = NOTHING;
  #isAuthentic = false;
  #hasRun = false;

  /** `state` says whether it `encrypts`, and has any `tagLength`. */
  constructor(kind, key, iv, state) {
    if (!takesIv(kind, iv?.byteLength ?? 0)) {
      throw codedError(TypeError, 'ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector');
    }
    if (key.byteLength !== kind.keyLength) {
      throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
    }
    if (kind.mode !== 'wrap' && state.tagLength === undefined) {
      const message = `authTagLength required for ${kind.name}`;
      throw codedError(TypeError, 'ERR_CRYPTO_INVALID_AUTH_TAG', message);
    }
    Object.assign(this, { kind, key: copyOf(key), iv: copyOf(iv), state });
  }

  authenticateAlso(bytes, { plaintextLength } = {}) {
    if (this.kind.mode === 'ccm' && plaintextLength === undefined) {
      const message = 'options.plaintextLength required for CCM mode with AAD';
      throw codedError(TypeError, 'ERR_MISSING_ARGS', message);
    }
    if (plaintextLength !== undefined && plaintextLength >>> 0 !== plaintextLength) {
      throw invalidArgValue('options.plaintextLength', plaintextLength);
    }
    this.#also.push(copyOf(bytes));
    return !this.#hasRun;
  }

  expect(tag) {
    this.state.tag = tag;
  }

  update(bytes) {
    const { mode } = this.kind;
    if (mode === 'ocb') {
      this.#pieces.push(copyOf(bytes));
      return NOTHING;
    }
    if (mode === 'ccm' && bytes.byteLength >= 2 ** (8 * (15 - this.iv.length))) {
      throw codedError(RangeError, 'ERR_CRYPTO_INVALID_MESSAGELEN', 'Invalid message length');
    }
    if (mode === 'ccm' && this.#hasRun) throw unsupportedState();
    const output = this.#run(copyOf(bytes));
    if (mode === 'wrap' && !this.#isAuthentic) throw unsupportedState();
    return output;
  }

  finish() {
    return this.#hasRun || this.kind.mode === 'wrap'
      ? NOTHING
      : this.#run(Buffer.concat(this.#pieces));
  }

  tag() {
    return this.#tag;
  }

  hasTag() {
    return this.#isAuthentic;
  }

  #run(message) {
    const { encrypts, tag = NOTHING, tagLength = 0 } = this.state;
    const { kind, key, iv } = this;
    const [input, also] = [Buffer.concat([message, tag]), Buffer.concat(this.#also)];
    const output = native.wholeCipher(kind.name, encrypts, key, iv, input, also, tagLength);
    this.#hasRun = true;
    this.#isAuthentic =
      output !== undefined && (encrypts || kind.mode === 'wrap' || tag.length > 0);
    if (!this.#isAuthentic) return NOTHING;
    const end = output.byteLength - (encrypts && kind.mode !== 'wrap' ? tagLength : 0);
    this.#tag = output.slice(end);
    return output.slice(0, end);
  }
}

module.exports = { WholeRun, takesIv };
