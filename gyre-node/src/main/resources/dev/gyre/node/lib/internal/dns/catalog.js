// What dns and dns/promises have in common. Nothing of the resolver is loaded until it is used.
'use strict';

const { orders } = require('internal/dns/lookup');
const { defineLazy } = require('internal/lazy');

const CODES = `NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP
CONNREFUSED TIMEOUT FILE NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED
LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED`.split(/\s/);

const SUFFIXES = '4 6 Any Caa Cname Mx Naptr Ns Ptr Soa Srv Tlsa Txt'.split(' ');

/** The record type that each method asks for. */
exports.QUERIES = Object.fromEntries(
  SUFFIXES.map((suffix) => [
    `resolve${suffix}`,
    { 4: 'A', 6: 'AAAA' }[suffix] ?? suffix.toUpperCase(),
  ]),
);

const resolvers = () => require('internal/dns/resolver');

/** `kind` is the class of internal/dns/resolver whose methods the module offers as its own. */
exports.defineShared = function defineShared(target, kind) {
  const shared = () => resolvers().shared(kind);
  for (const name of [...Object.keys(exports.QUERIES), 'resolve', 'reverse']) {
    const method = (...args) => shared()[name](...args);
    target[name] = Object.defineProperty(method, 'name', { value: name });
  }
  target.getServers = () => shared().getServers();
  target.setServers = (servers) => resolvers().setSharedServers(servers);
  defineLazy(target, 'Resolver', () => resolvers()[kind]);
  Object.assign(target, orders, { EOF: 'EOF' });
  for (const code of CODES) target[code] = `E${code}`;
};
