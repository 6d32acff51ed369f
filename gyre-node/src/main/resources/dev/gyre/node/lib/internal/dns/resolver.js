// dns.Resolver and dns.promises.Resolver: queries that go to name servers, and not to the system.
'use strict';

const { QUERIES } = require('internal/dns/catalog');
const { formatServer, parseServers } = require('internal/dns/servers');
const { codedError, invalidArgValue } = require('internal/errors');
const { isIP } = require('internal/net/addresses');
const spans = require('internal/performance/spans');
const { validateFunction, validateInteger, validateString } = require('internal/validate');

const native = binding('resolver');

const STATE = Symbol('resolver');
const MAX_INT = 2 ** 31 - 1;
/** As c-ares has them. */
const TIMEOUTS = { usual: 2000, longest: 5000 };

const METHODS = new Map(Object.entries(QUERIES).map(([method, type]) => [type, method]));

/** From records as resolveAny gives them to what the method for `type` does. */
function shape(type, records, ttl) {
  const each = (record) => {
    const { address, value, entries } = record;
    if (address !== undefined) return ttl ? { address, ttl: record.ttl } : address;
    if (['SOA', 'NAPTR', 'TLSA'].includes(type)) delete record.type;
    return value ?? entries ?? record;
  };
  if (type === 'ANY') return records;
  return type === 'SOA' ? each(records[0]) : records.map(each);
}

function queryError({ code }, syscall, hostname) {
  const error = new Error(`${syscall} ${code}${hostname ? ` ${hostname}` : ''}`);
  return Object.assign(error, { errno: undefined, code, syscall }, hostname && { hostname });
}

const serversOf = (state) => (state.servers ??= native.systemServers());

function query(resolver, { name, type, syscall, hostname, ttl }, done) {
  const known = syscall === 'getHostByAddr' ? native.namesInHostsFile(hostname) : [];
  // As in Node, the hosts file comes first, and of its names only the aliases are given.
  if (known.length > 0) return void require('timers').setImmediate(done, null, known.slice(1));
  const state = resolver[STATE];
  const { local, timeout, maxTimeout, tries } = state;
  const terms = [
    serversOf(state).flat().map(String),
    local[4],
    local[6],
    timeout,
    maxTimeout,
    tries,
  ];
  const endSpan = spans.begin?.('dns', syscall);
  const request = native.query(name, type, ...terms, (error, records) => {
    state.running.delete(request);
    if (error) return done(queryError(error, syscall, hostname));
    const result = shape(type, records, ttl);
    endSpan?.({ host: hostname, ttl: Boolean(ttl), result });
    done(null, result);
  });
  if (request) state.running.add(request);
}

class ResolverBase {
  constructor(options) {
    const { timeout = -1, tries = 4, maxTimeout = 0 } = { ...options };
    validateInteger(timeout, 'options.timeout', -1, MAX_INT);
    validateInteger(tries, 'options.tries', 1, MAX_INT);
    validateInteger(maxTimeout, 'options.maxTimeout', 0, 2 ** 32 - 1);
    const first = timeout < 0 ? TIMEOUTS.usual : timeout;
    this[STATE] = {
      timeout: first,
      maxTimeout: Math.min(maxTimeout || Math.max(first, TIMEOUTS.longest), MAX_INT),
      tries,
      servers: undefined,
      local: { 4: '0.0.0.0', 6: '::' },
      running: new Set(),
    };
  }

  cancel() {
    for (const request of this[STATE].running) native.cancel(request);
    this[STATE].running.clear();
  }

  getServers() {
    return serversOf(this[STATE]).map(formatServer);
  }

  setServers(servers) {
    const parsed = parseServers(servers);
    if (this[STATE].running.size > 0) {
      const reason = '"There are pending queries."';
      const message = `c-ares failed to set servers: ${reason} [${require('util').inspect(servers)}]`;
      throw codedError(Error, 'ERR_DNS_SET_SERVERS_FAILED', message);
    }
    this[STATE].servers = parsed;
  }

  /** One address of each family, in either order. */
  setLocalAddress(first, second) {
    validateString(first, 'ipv4');
    if (second !== undefined) validateString(second, 'ipv6');
    const local = {};
    for (const ip of second === undefined ? [first] : [first, second]) {
      if (!isIP(ip)) throw invalidArgValue('address', ip, 'is no IP address');
      if (local[isIP(ip)]) throw invalidArgValue('address', ip, 'repeats a family');
      local[isIP(ip)] = ip;
    }
    this[STATE].local = { 4: '0.0.0.0', 6: '::', ...local };
  }
}

function methodFor(type) {
  validateString(type, 'rrtype');
  if (!METHODS.has(type)) throw invalidArgValue('rrtype', type);
  return METHODS.get(type);
}

function forward(type, name, options) {
  validateString(name, 'name');
  const syscall = `query${type[0]}${type.slice(1).toLowerCase()}`;
  return { name, type, syscall, hostname: name, ttl: options?.ttl };
}

function backward(ip) {
  validateString(ip, 'name');
  const syscall = 'getHostByAddr';
  if (isIP(ip)) return { name: native.reverseName(ip), type: 'PTR', syscall, hostname: ip };
  throw Object.assign(queryError({ code: 'EINVAL' }, syscall, ip), { errno: -22 });
}

function withCallback(resolver, question, callback) {
  validateFunction(callback, 'callback');
  query(resolver, question, callback);
  return {};
}

const promised = (resolver, question) =>
  new Promise((resolve, reject) =>
    query(resolver, question, (error, result) => (error ? reject(error) : resolve(result))),
  );

class Resolver extends ResolverBase {
  resolve(name, type, callback) {
    if (typeof type === 'function') return this.resolve4(name, type);
    return this[methodFor(type)](name, callback);
  }

  reverse(ip, callback) {
    return withCallback(this, backward(ip), callback);
  }
}

const PromiseResolver = class Resolver extends ResolverBase {
  resolve(name, type = 'A') {
    return this[methodFor(type)](name);
  }

  reverse(ip) {
    validateString(ip, 'name');
    return Promise.try(() => promised(this, backward(ip)));
  }
};

for (const [method, type] of Object.entries(QUERIES)) {
  Resolver.prototype[method] = function (name, ...rest) {
    const options = rest.length > 1 ? rest[0] : undefined;
    return withCallback(this, forward(type, name, options), rest.at(-1));
  };
  PromiseResolver.prototype[method] = function (name, options) {
    return promised(this, forward(type, name, options));
  };
}

const sharedResolvers = { Resolver: new Resolver(), PromiseResolver: new PromiseResolver() };

/** Queries that are under way keep their servers. */
function setSharedServers(servers) {
  const parsed = parseServers(servers);
  for (const resolver of Object.values(sharedResolvers)) resolver[STATE].servers = parsed;
}

const shared = (kind) => sharedResolvers[kind];

module.exports = { PromiseResolver, Resolver, setSharedServers, shared };
