// One request of fetch and the head of its response, on connections that fetch keeps for itself.
'use strict';

const timers = require('timers');
const { addAbortListener } = require('internal/abort');
const { toSend } = require('internal/fetch/headers');

const CONNECT_MILLIS = 10_000;
const SILENCE_MILLIS = 300_000;

/** With the names and codes that programs know from Node's client. */
const failure = (name, code, message) => Object.assign(new Error(message), { name, code });

const wrongLength = () =>
  failure(
    'RequestContentLengthMismatchError',
    'UND_ERR_REQ_CONTENT_LENGTH_MISMATCH',
    'Request body length does not match content-length header',
  );

function open(connections, url, method, headers) {
  return new (require('http').ClientRequest)({
    agent: connections.agentFor(url.protocol),
    protocol: url.protocol,
    hostname: url.hostname.replace(/^\[(.*)]$/, '$1'),
    port: url.port || undefined,
    path: url.pathname + url.search,
    method,
    [require('internal/http/request-options').KEEPS_CASE]: true,
    setHost: false,
    headers: ['host', url.host, ...toSend(headers)],
    timeout: SILENCE_MILLIS,
  });
}

function limitWaiting(outgoing) {
  outgoing.on('socket', (socket) => {
    if (!socket.connecting) return;
    const giveUp = () =>
      outgoing.destroy(
        failure('ConnectTimeoutError', 'UND_ERR_CONNECT_TIMEOUT', 'Connect Timeout Error'),
      );
    const timer = timers.setTimeout(giveUp, CONNECT_MILLIS).unref();
    const stop = () => timers.clearTimeout(timer);
    socket.once('connect', stop).once('close', stop);
  });
  outgoing.on('timeout', () => {
    const part = outgoing.res ? 'Body' : 'Headers';
    const code = `UND_ERR_${part.toUpperCase()}_TIMEOUT`;
    const error = failure(`${part}TimeoutError`, code, `${part} Timeout Error`);
    // A body that waits for its reader is not late.
    if (!outgoing.res?.isPaused()) (outgoing.res ?? outgoing).destroy(error);
  });
}

async function upload(outgoing, chunks, declared) {
  let wake;
  let sent = 0;
  outgoing.on('drain', () => wake?.());
  outgoing.on('close', () => {
    if (!outgoing.writableEnded) chunks.return?.();
    wake?.();
  });
  for (let step = await chunks.next(); !step.done; step = await chunks.next()) {
    if (outgoing.destroyed) return;
    sent += step.value.length;
    if (sent > (declared ?? Infinity)) throw wrongLength();
    if (!outgoing.write(step.value)) await new Promise((resolve) => (wake = resolve));
  }
  if (sent < declared) throw wrongLength();
  outgoing.end();
}

/** Resolves with the IncomingMessage. */
exports.exchange = (connections, url, { method, headers, body, signal }) =>
  new Promise((resolve, reject) => {
    const declared = headers.has('content-length') ? Number(headers.get('content-length')) : null;
    if (body?.bytes !== undefined && body.bytes.length !== declared) throw wrongLength();
    const outgoing = open(connections, url, method, headers);
    limitWaiting(outgoing);
    outgoing.on('response', resolve).on('error', (error) => {
      const isHangUp = error.code === 'ECONNRESET' && error.syscall === undefined;
      reject(isHangUp ? failure('SocketError', 'UND_ERR_SOCKET', 'other side closed') : error);
    });
    if (signal) {
      const listening = addAbortListener(signal, () => {
        reject(signal.reason);
        (outgoing.res ?? outgoing).destroy(new Error('aborted'));
      });
      outgoing.on('close', listening[Symbol.dispose]);
    }
    if (body === null || body.bytes !== undefined) return void outgoing.end(body?.bytes);
    upload(outgoing, body.take(), declared).catch((error) => outgoing.destroy(error));
  });
