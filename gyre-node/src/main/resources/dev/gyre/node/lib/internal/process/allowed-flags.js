// process.allowedNodeEnvironmentFlags, by which tools such as mocha know what to hand to a child.
'use strict';

const flags = binding('workers').inheritableOptions();

/** It cannot be changed, and `has` takes any spelling that the command line does, or a bare name. */
class AllowedFlags extends Set {
  constructor() {
    super();
    for (const flag of flags) super.add(flag);
  }

  add() {
    return this;
  }

  delete() {
    return false;
  }

  clear() {}

  has(flag) {
    if (typeof flag !== 'string') return false;
    const [name] = flag.replaceAll('_', '-').split('=');
    return name.startsWith('-') ? super.has(name) : super.has(`-${name}`) || super.has(`--${name}`);
  }
}

module.exports = Object.freeze(new AllowedFlags());
