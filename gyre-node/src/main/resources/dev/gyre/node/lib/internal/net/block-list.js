// net.BlockList: addresses, ranges and subnets to refuse.
'use strict';

const { invalidArgType, invalidArgValue } = require('internal/errors');
const { isIP } = require('internal/net/addresses');
const { SocketAddress } = require('internal/net/socket-address');
const { validateInteger, validateString } = require('internal/validate');

const native = binding('addresses');

const RULE = /^(Address|Range|Subnet): (IPv[46]) ([\da-f.:]+)(?:-([\da-f.:]+)|\/(\d+))?$/i;

function addressFrom(address, name, family) {
  if (SocketAddress.isSocketAddress(address)) return address;
  validateString(address, name);
  validateString(family, 'family');
  return new SocketAddress({ address, family });
}

const label = ({ address, family }) => `${family === 'ipv4' ? 'IPv4' : 'IPv6'} ${address}`;

class BlockList {
  #ranges = native.ranges();
  #rules = [];

  static isBlockList(value) {
    return typeof value === 'object' && value !== null && #ranges in value;
  }

  addAddress(address, family = 'ipv4') {
    const only = addressFrom(address, 'address', family);
    native.addRange(this.#ranges, only.address, only.address);
    this.#rules.push(`Address: ${label(only)}`);
  }

  addRange(start, end, family = 'ipv4') {
    const [first, last] = [addressFrom(start, 'start', family), addressFrom(end, 'end', family)];
    if (!native.addRange(this.#ranges, first.address, last.address)) {
      throw invalidArgValue('start', first, 'must come before end');
    }
    this.#rules.push(`Range: ${label(first)}-${last.address}`);
  }

  addSubnet(network, prefix, family = 'ipv4') {
    const base = addressFrom(network, 'network', family);
    const bits = base.family === 'ipv4' ? 32 : 128;
    validateInteger(prefix, 'prefix', 0, bits);
    native.addSubnet(this.#ranges, base.address, bits - prefix);
    this.#rules.push(`Subnet: ${label(base)}/${prefix}`);
  }

  check(address, family = 'ipv4') {
    if (SocketAddress.isSocketAddress(address)) return this.check(address.address, address.family);
    validateString(address, 'address');
    validateString(family, 'family');
    const version = isIP(address);
    const fits = version !== 0 && `ipv${version}` === family.toLowerCase();
    return fits && native.contains(this.#ranges, address);
  }

  /** The newest comes first. */
  get rules() {
    return this.#rules.toReversed();
  }

  toJSON() {
    return this.rules;
  }

  /** Adds what `toJSON` gave. As in Node, a string that is no rule is passed over. */
  fromJSON(data) {
    const rules = typeof data === 'string' ? JSON.parse(data) : data;
    if (!Array.isArray(rules) || rules.some((rule) => typeof rule !== 'string')) {
      throw invalidArgType('data', 'of type string or an array of strings', data);
    }
    for (const [, , family, first, last, prefix] of rules.map((rule) => RULE.exec(rule) ?? [])) {
      if (last !== undefined) this.addRange(first, last, family);
      else if (prefix !== undefined) this.addSubnet(first, Number(prefix), family);
      else if (first !== undefined) this.addAddress(first, family);
    }
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    return depth < 0 ? this : `BlockList ${inspect({ rules: this.rules }, options)}`;
  }

  [Symbol.for('gyre.clone')]() {
    throw require('internal/errors').unsupported('cloning a BlockList');
  }
}

module.exports = { BlockList };
