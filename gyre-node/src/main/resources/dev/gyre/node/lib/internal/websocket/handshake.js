// Asks a server to open a WebSocket, and checks its answer (RFC 6455, section 4.1).
'use strict';

const native = binding('websocket');

const SILENCE_MILLIS = 300_000;

function problemWith({ headers }, key, protocols) {
  if (headers.upgrade.toLowerCase() !== 'websocket') return 'did not upgrade to WebSocket';
  if (headers['sec-websocket-accept'] !== native.proofOf(key)) return 'did not accept the key';
  if (headers['sec-websocket-extensions']) return 'chose an extension that was not offered';
  const chosen = headers['sec-websocket-protocol'];
  if (chosen === undefined) return protocols.length > 0 ? 'chose no subprotocol' : undefined;
  return protocols.includes(chosen) ? undefined : 'chose a subprotocol that was not offered';
}

function open(url, key, protocols, headers) {
  const { Connections, current } = require('internal/fetch/dispatcher');
  // Connecting anyway would slip past a proxy or a mock that the program means to use.
  if (!Connections.isOwn(current())) {
    throw require('internal/errors').unsupported('a WebSocket through a global dispatcher');
  }
  const scheme = url.protocol === 'wss:' ? 'https' : 'http';
  return require(scheme).request({
    agent: current().agentFor(`${scheme}:`),
    hostname: url.hostname.replace(/^\[(.*)]$/, '$1'),
    port: url.port || undefined,
    path: url.pathname + url.search,
    auth: require('url').urlToHttpOptions(url).auth,
    timeout: SILENCE_MILLIS,
    headers: {
      'user-agent': 'node',
      ...headers,
      connection: 'upgrade',
      upgrade: 'websocket',
      'sec-websocket-key': key,
      'sec-websocket-version': '13',
      ...(protocols.length > 0 && { 'sec-websocket-protocol': protocols.join(', ') }),
    },
  });
}

/**
 * Calls back once, and later, with an error or with the socket and the subprotocol. Returns a
 * function that gives the attempt up with an error.
 */
exports.shakeHands = function shakeHands(url, protocols, headers, callback) {
  const key = native.newKey();
  let request;
  try {
    request = open(url, key, protocols, headers);
  } catch (error) {
    process.nextTick(callback, error);
    return () => {};
  }
  let failure;
  function fail(error) {
    failure ??= error;
    request.destroy();
  }
  request.on('timeout', () => fail(new Error('The server did not answer')));
  request.on('error', fail);
  request.on('response', ({ statusCode }) =>
    fail(new Error(`The server answered with status ${statusCode}`)),
  );
  request.on('upgrade', (response, socket, head) => {
    const problem = problemWith(response, key, protocols);
    if (problem) return fail(new Error(`The server ${problem}`));
    socket.setTimeout(0);
    if (head.length > 0) socket.unshift(head);
    callback(undefined, socket, response.headers['sec-websocket-protocol'] ?? '');
  });
  request.on('close', () => failure && callback(failure));
  request.end();
  return fail;
};
