// The global `crypto`.
'use strict';

const { CONSTRUCTING, defineInterface, illegalConstructor } = require('internal/webidl');

const random = () => require('internal/crypto/random');
let subtle;

class Crypto {
  constructor(key = undefined) {
    if (key !== CONSTRUCTING) throw illegalConstructor();
  }

  get subtle() {
    return (subtle ??= new (require('internal/crypto/web/subtle').SubtleCrypto)(CONSTRUCTING));
  }

  getRandomValues(array) {
    return random().getRandomValues(array);
  }

  randomUUID() {
    return random().randomUUID();
  }
}
defineInterface(Crypto);

const webcrypto = new Crypto(CONSTRUCTING);

module.exports = {
  Crypto,
  webcrypto,
  get subtle() {
    return webcrypto.subtle;
  },
};
