// The global `navigator`, from which packages learn the runtime and the number of cores.
'use strict';

const { CONSTRUCTING, illegalConstructor } = require('internal/webidl');

class Navigator {
  #languages;

  constructor(key = undefined) {
    if (key !== CONSTRUCTING) throw illegalConstructor();
  }

  get hardwareConcurrency() {
    return require('os').availableParallelism();
  }

  get language() {
    return this.languages[0];
  }

  get languages() {
    return (this.#languages ??= Object.freeze([binding('process').locale]));
  }

  get userAgent() {
    return `Node.js/${parseInt(process.versions.node, 10)}`;
  }

  get platform() {
    const { type, machine } = require('os');
    return { darwin: 'MacIntel', win32: 'Win32' }[process.platform] ?? `${type()} ${machine()}`;
  }
}

module.exports = { Navigator, navigator: new Navigator(CONSTRUCTING) };
