'use strict';

const { defineUnsupported, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateBoolean, validateFunction, validateString } = require('internal/validate');

const native = binding('dns');

const FAMILIES = new Map([
  [0, 0],
  [4, 4],
  [6, 6],
  ['IPv4', 4],
  ['IPv6', 6],
]);
const ORDERS = {
  verbatim: () => 0,
  ipv4first: (a, b) => a.family - b.family,
  ipv6first: (a, b) => b.family - a.family,
};
const EAI_NONAME = -3008;

let defaultOrder = 'verbatim';

function validateOrder(order, name) {
  if (!Object.hasOwn(ORDERS, order)) {
    throw invalidArgValue(name, order, "must be one of: 'verbatim', 'ipv4first', 'ipv6first'");
  }
}

function settingsOf(options) {
  const given = typeof options === 'number' ? { family: options } : (options ?? {});
  if (typeof given !== 'object') throw invalidArgType('options', 'of type object', options);
  const family = FAMILIES.get(given.family ?? 0);
  if (family === undefined) {
    throw invalidArgValue('options.family', given.family, 'must be one of: 0, 4, 6');
  }
  const all = given.all ?? false;
  validateBoolean(all, 'options.all');
  const order = given.order ?? (given.verbatim === false ? 'ipv4first' : defaultOrder);
  validateOrder(order, 'options.order');
  return { family, all, order };
}

function lookupError({ code, errno }, hostname) {
  const name = code === 'EAI_NONAME' || code === 'EAI_NODATA' ? 'ENOTFOUND' : code;
  const error = new Error(`getaddrinfo ${name} ${hostname}`);
  return Object.assign(error, { errno, code: name, syscall: 'getaddrinfo', hostname });
}

exports.lookup = function lookup(hostname, options, callback) {
  if (typeof options === 'function') return lookup(hostname, undefined, options);
  validateString(hostname, 'hostname');
  validateFunction(callback, 'callback');
  const { family, all, order } = settingsOf(options);
  const withFamily = (address) => ({ address, family: native.ipVersion(address) });
  const answer = (found) =>
    all ? callback(null, found) : callback(null, found[0].address, found[0].family);

  if (native.ipVersion(hostname) !== 0) {
    process.nextTick(answer, [withFamily(hostname)]);
    return {};
  }
  native.lookup(hostname, (error, addresses = []) => {
    const found = addresses.map(withFamily).filter((entry) => !family || entry.family === family);
    if (found.length > 0) answer(found.sort(ORDERS[order]));
    else callback(lookupError(error ?? { code: 'EAI_NONAME', errno: EAI_NONAME }, hostname));
  });
  return {};
};

/** Gives dns and dns/promises what they have in common. */
exports.defineShared = function defineShared(target, prefix) {
  target.getDefaultResultOrder = () => defaultOrder;
  target.setDefaultResultOrder = (order) => {
    validateOrder(order, 'dnsOrder');
    defaultOrder = order;
  };
  const records = ' 4 6 Any Caa Cname Mx Naptr Ns Ptr Soa Srv Tlsa Txt'.split(' ');
  const resolvers = records.map((record) => `resolve${record}`);
  const others = ['Resolver', 'getServers', 'setServers', 'lookupService', 'reverse'];
  defineUnsupported(target, prefix, [...resolvers, ...others]);
};
