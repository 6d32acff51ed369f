// Name servers as text, in the form of RFC 5952, and as [ip, port].
'use strict';

const { invalidArgType } = require('internal/errors');
const { invalidIp, isIP, portOf } = require('internal/net/addresses');
const { validateString } = require('internal/validate');

const DNS_PORT = 53;
const WITH_PORT = /^(?:\[(?<bracketed>[^\]]*)\]|(?<plain>[^:]*))(?::(?<port>\d+))?$/;

function parse(text, index) {
  validateString(text, `servers[${index}]`);
  const { bracketed, plain = text, port } = WITH_PORT.exec(text)?.groups ?? {};
  const ip = bracketed ?? plain;
  if (!isIP(ip)) throw invalidIp(text);
  return [ip, portOf(port ?? 0) || DNS_PORT];
}

exports.parseServers = function parseServers(servers) {
  if (!Array.isArray(servers)) throw invalidArgType('servers', 'an instance of Array', servers);
  // The filter drops the holes of a sparse array.
  return servers.map(parse).filter(Boolean);
};

exports.formatServer = function formatServer([ip, port]) {
  if (port === DNS_PORT) return ip;
  return isIP(ip) === 6 ? `[${ip}]:${port}` : `${ip}:${port}`;
};
