// net.SocketAddress: an IP address and a port, checked and in canonical form.
'use strict';

const { codedError, invalidArgValue } = require('internal/errors');
const { isIP, portOf } = require('internal/net/addresses');
const { validateInteger, validateObject, validateString } = require('internal/validate');

const native = binding('addresses');

const MAX_FLOW_LABEL = 2 ** 20 - 1;

function canonical(address, family) {
  if (`ipv${isIP(address)}` !== family) {
    throw codedError(Error, 'ERR_INVALID_ADDRESS', 'Invalid socket address');
  }
  const text = native.canonical(address);
  return family === 'ipv6' && !text.includes(':') ? `::ffff:${text}` : text;
}

class SocketAddress {
  #fields;

  static isSocketAddress(value) {
    return typeof value === 'object' && value !== null && #fields in value;
  }

  /** Undefined for anything but an IP address with an optional port. */
  static parse(input) {
    validateString(input, 'input');
    // This scheme has no default port that would hide one.
    const { port } = URL.parse(`gyre://${input}`) ?? {};
    const { hostname = '' } = URL.parse(`http://${input}`) ?? {};
    const address = hostname.replace(/^\[|\]$/g, '');
    const version = isIP(address);
    if (version === 0) return undefined;
    return new SocketAddress({ address, port: port | 0, family: `ipv${version}` });
  }

  constructor(options = {}) {
    validateObject(options, 'options');
    const { family: given = 'ipv4', port = 0, flowlabel = 0 } = options;
    const family = typeof given === 'string' ? given.toLowerCase() : given;
    if (family !== 'ipv4' && family !== 'ipv6') throw invalidArgValue('options.family', given);
    const { address = family === 'ipv4' ? '127.0.0.1' : '::' } = options;
    validateString(address, 'options.address');
    validateInteger(flowlabel, 'options.flowlabel', 0, 2 ** 32 - 1);
    this.#fields = {
      address: canonical(address, family),
      port: portOf(port, 'options.port'),
      family,
      flowlabel: family === 'ipv6' ? flowlabel & MAX_FLOW_LABEL : 0,
    };
  }

  get address() {
    return this.#fields.address;
  }

  get port() {
    return this.#fields.port;
  }

  get family() {
    return this.#fields.family;
  }

  get flowlabel() {
    return this.#fields.flowlabel;
  }

  toJSON() {
    return { ...this.#fields };
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    return depth < 0 ? this : `SocketAddress ${inspect(this.toJSON(), options)}`;
  }

  [Symbol.for('gyre.clone')]() {
    return ['SocketAddress', this.toJSON()];
  }
}

module.exports = { SocketAddress };
