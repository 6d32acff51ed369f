// dns.lookup and dns.lookupService, which ask the system on the pool.
'use strict';

const { invalidArgType, invalidArgValue, missingArgs } = require('internal/errors');
const { isIP, portOf } = require('internal/net/addresses');
const spans = require('internal/performance/spans');
const validate = require('internal/validate');

const native = binding('dns');

/** Linux's values. */
const HINTS = { ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8 };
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
const EAI_NONAME = { code: 'EAI_NONAME', errno: -3008 };

let defaultOrder = 'verbatim';

function validateOrder(order, name) {
  if (typeof order !== 'string' || !Object.hasOwn(ORDERS, order)) {
    throw invalidArgValue(name, order, "must be one of: 'verbatim', 'ipv4first', 'ipv6first'");
  }
}

function settingsOf(options) {
  const isFamily = typeof options === 'number';
  const given = isFamily ? { family: options } : (options ?? {});
  if (typeof given !== 'object') {
    throw invalidArgType('options', 'of type object or an integer', options);
  }
  const hints = given.hints ?? 0;
  validate.validateNumber(hints, 'options.hints');
  if (hints & ~(HINTS.ADDRCONFIG | HINTS.ALL | HINTS.V4MAPPED)) {
    throw invalidArgValue('hints', hints >>> 0);
  }
  const family = FAMILIES.get(given.family ?? 0);
  if (family === undefined) {
    const name = isFamily ? 'family' : 'options.family';
    throw invalidArgValue(name, given.family, 'must be one of: 0, 4, 6');
  }
  const all = given.all ?? false;
  validate.validateBoolean(all, 'options.all');
  const verbatim = given.verbatim ?? undefined;
  if (verbatim !== undefined) validate.validateBoolean(verbatim, 'options.verbatim');
  const implied = verbatim ? 'verbatim' : 'ipv4first';
  const order = given.order ?? (verbatim === undefined ? defaultOrder : implied);
  validateOrder(order, 'options.order');
  return { family, hints, all, order };
}

function lookupError(cause, syscall, hostname) {
  const { code, errno } = cause;
  if (errno === undefined) return cause;
  const name = code === 'EAI_NONAME' || code === 'EAI_NODATA' ? 'ENOTFOUND' : code;
  const error = new Error(`${syscall} ${name} ${hostname}`);
  return Object.assign(error, { errno, code: name, syscall, hostname });
}

const withFamily = (address) => ({ address, family: isIP(address) });

/** Listing the interfaces for every connection would cost more than the look-up. */
const CONFIGURATION_LASTS_NANOS = 1e9;
let configuration;

/** The families in which this machine has an address besides the loopback one. */
function configuredFamilies() {
  const now = binding('process').elapsedNanos();
  if (!(now - configuration?.seenAt < CONFIGURATION_LASTS_NANOS)) {
    configuration = { seenAt: now, families: new Set(binding('system').addressFamilies()) };
  }
  return configuration.families;
}

/** ADDRCONFIG, as getaddrinfo has it. A simulated host has both families. */
function configured(entries, family) {
  if (binding('process').isSimulated) return entries;
  const families = configuredFamilies();
  if (family) return families.has(family) ? entries : [];
  return families.size === 1 ? entries.filter((entry) => families.has(entry.family)) : entries;
}

function select(addresses, { family, hints, order }) {
  const all = addresses.map(withFamily);
  const entries = hints & HINTS.ADDRCONFIG ? configured(all, family) : all;
  const found = entries.filter((entry) => !family || entry.family === family);
  if (family === 6 && hints & HINTS.V4MAPPED && (hints & HINTS.ALL || found.length === 0)) {
    const others = entries.filter((entry) => entry.family === 4);
    found.push(...others.map(({ address }) => withFamily(`::ffff:${address}`)));
  }
  return found.sort(ORDERS[order]);
}

let hasWarnedOfNoName = false;

function answerNoName(hostname, { family, all }, callback) {
  if (!hasWarnedOfNoName) {
    const problem = `The provided hostname "${hostname}" is not a valid hostname`;
    const message = `${problem}, and is supported in the dns module solely for compatibility.`;
    process.emitWarning(message, 'DeprecationWarning', 'DEP0118');
  }
  hasWarnedOfNoName = true;
  if (all) process.nextTick(callback, null, []);
  else process.nextTick(callback, null, null, family === 6 ? 6 : 4);
}

function lookup(hostname, options, callback) {
  if (typeof options === 'function') return lookup(hostname, undefined, options);
  if (hostname) validate.validateString(hostname, 'hostname');
  if (hostname && hostname.includes('\0')) {
    throw invalidArgValue('hostname', hostname, 'must be a string without null bytes');
  }
  const settings = settingsOf(options);
  validate.validateFunction(callback, 'callback');
  const answer = (found) =>
    settings.all ? callback(null, found) : callback(null, found[0].address, found[0].family);

  if (!hostname) {
    answerNoName(hostname, settings, callback);
  } else if (isIP(hostname)) {
    process.nextTick(answer, [withFamily(hostname)]);
  } else {
    const endSpan = spans.begin?.('dns', 'lookup');
    native.lookup(hostname, (error, addresses = []) => {
      const found = select(addresses, settings);
      if (found.length === 0) {
        return callback(lookupError(error ?? EAI_NONAME, 'getaddrinfo', hostname));
      }
      const { family, hints, order } = settings;
      endSpan?.({ hostname, family, hints, verbatim: order === 'verbatim', order, addresses });
      answer(found);
    });
  }
  return {};
}

function lookupService(...args) {
  if (args.length !== 3) throw missingArgs('address', 'port', 'callback');
  const [host, given, callback] = args;
  if (!isIP(host)) throw invalidArgValue('address', host);
  const port = portOf(given);
  validate.validateFunction(callback, 'callback');
  const endSpan = spans.begin?.('dns', 'lookupService');
  native.lookupService(host, port, (error, [hostname, service] = []) => {
    if (error) return callback(lookupError(error, 'getnameinfo', host));
    endSpan?.({ host, port, hostname, service });
    callback(null, hostname, service);
  });
  return {};
}

const orders = {
  getDefaultResultOrder: () => defaultOrder,
  setDefaultResultOrder(order) {
    validateOrder(order, 'dnsOrder');
    defaultOrder = order;
  },
};

module.exports = { HINTS, lookup, lookupService, orders };
