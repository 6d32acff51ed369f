// What url.resolve makes of a reference. Each function gives the fields that replace the base's.
'use strict';

const isSlashed = (protocol) => /^(https?|ftp|gopher|file|wss?):$/.test(protocol ?? '');
const namesOf = (pathname) => (pathname ? pathname.split('/') : []);
const isDots = (name) => name === '.' || name === '..';

/** A web protocol needs a host, so the first name of "http:a/b" becomes one. */
function underOtherProtocol(base, to) {
  if (!isSlashed(to.protocol)) return to;
  const [, name, rest] = /^\/*([^/]*)(.*)$/s.exec(to.pathname ?? '');
  const takesHost = !to.host && to.protocol !== 'file:';
  const host = takesHost ? name : (to.host ?? '');
  const pathname = takesHost ? rest.replace(/^\/\//, '/') || '/' : to.pathname;
  return {
    ...to,
    host,
    hostname: to.hostname || host,
    pathname,
    slashes: base.slashes || to.slashes,
  };
}

/** As in RFC 3986, but a ".." also takes back an empty name, and may stay in a relative path. */
function withoutDots(names, mayClimb, hasHost) {
  const kept = [];
  for (const name of names) {
    if (name === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (!isDots(name) || (name === '..' && mayClimb)) kept.push(name);
  }
  const isFolder = names.at(-1) === '' || (isDots(names.at(-1)) && (hasHost || names.length > 1));
  return { kept, isFolder };
}

function finished({ kept, isFolder }, isRooted) {
  const names = isRooted && kept[0] !== '' ? ['', ...kept] : kept;
  return isFolder && !names.join('/').endsWith('/') ? [...names, ''] : names;
}

function merged(baseNames, names, replaces) {
  if (replaces) return names;
  return names.length > 0 ? [...baseNames.slice(0, -1), ...names] : baseNames;
}

function onHost(base, to, replaces, isRooted) {
  const names = merged(namesOf(base.pathname), namesOf(to.pathname), replaces);
  const { host, hostname, port } = replaces && to.host !== null ? to : base;
  const auth = to.auth || (host === base.host ? base.auth : null);
  const fields = { auth, host, hostname, port };
  if (names.length === 0 || (!replaces && !to.pathname && to.search !== null)) {
    return { ...fields, pathname: replaces ? null : base.pathname };
  }
  const path = finished(withoutDots(names, !isRooted, Boolean(host)), isRooted || Boolean(host));
  return { ...fields, pathname: path.length > 0 ? path.join('/') : null };
}

/** In "mailto:a@b/c", what parsing took for the host is resolved as the first name of the path. */
function withHostInPath(base, to, replaces, isRooted) {
  const allNames = ({ host, pathname }) => {
    const names = namesOf(pathname);
    return host ? [host, ...names.slice(names[0] === '' ? 1 : 0)] : names;
  };
  const [baseNames, toNames] = [allNames(base), allNames(to)];
  const names = merged(baseNames, toNames, replaces);
  const auth = to.auth || (to.host && toNames[0] === to.host && !to.pathname ? null : base.auth);
  const isOnlyQuery = !replaces && toNames.length === 0 && to.search !== null;
  const startsAtRoot = isRooted && (baseNames[0] === '' || toNames[0] === '');
  const path =
    isOnlyQuery || names.length === 0
      ? names
      : finished(withoutDots(names, !isRooted, false), startsAtRoot);
  const [first = '', ...rest] = path;
  const [host, credentials] = first.indexOf('@') > 0 ? first.split('@', 2).reverse() : [first];
  const isAbsolute = path[0] === '';
  const pathname = isAbsolute ? path.join('/') : rest.length > 0 ? `/${rest.join('/')}` : null;
  return {
    auth: to.auth || (credentials ?? auth),
    host,
    hostname: host,
    port: null,
    pathname: isOnlyQuery ? base.pathname : pathname,
  };
}

function changesFor(base, to) {
  if (to.href === '') return { hash: to.hash };
  if (to.slashes && !to.protocol) {
    const root = isSlashed(base.protocol) && to.hostname ? '/' : to.pathname;
    return { ...to, protocol: base.protocol, pathname: to.pathname || root };
  }
  if (to.protocol && to.protocol !== base.protocol) return underOtherProtocol(base, to);
  const replaces = Boolean(to.host || to.pathname?.startsWith('/'));
  const isRooted = Boolean(
    replaces || base.pathname?.startsWith('/') || (base.host && to.pathname),
  );
  const place = base.protocol && !isSlashed(base.protocol) ? withHostInPath : onHost;
  const { search, query } = replaces || to.pathname || to.search !== null ? to : base;
  const slashes = base.slashes || to.slashes;
  return { ...place(base, to, replaces, isRooted), slashes, search, query, hash: to.hash };
}

module.exports = { changesFor, isSlashed };
