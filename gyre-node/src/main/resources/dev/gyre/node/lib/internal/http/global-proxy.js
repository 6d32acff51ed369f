// http.setGlobalProxyFromEnv.
'use strict';

const { Connections, GLOBAL } = require('internal/fetch/dispatcher');
const { createGlobalAgent } = require('internal/http/agent');
const { validateObject } = require('internal/validate');

exports.setGlobalProxyFromEnv = function setGlobalProxyFromEnv(proxyEnv = process.env) {
  validateObject(proxyEnv, 'proxyEnv');
  const [http, https] = [require('http'), require('https')];
  const places = [
    [http, 'globalAgent', createGlobalAgent(http.Agent, proxyEnv)],
    [https, 'globalAgent', createGlobalAgent(https.Agent, proxyEnv)],
    [globalThis, GLOBAL, new Connections(proxyEnv)],
  ];
  const earlier = places.map(([owner, name]) => [owner, name, owner[name]]);
  const assign = (values) => values.forEach(([owner, name, value]) => (owner[name] = value));
  assign(places);
  return () => assign(earlier);
};
