// undici's dispatchers, through which a program can send fetch's requests another way.
'use strict';

const GLOBAL = Symbol.for('undici.globalDispatcher.1');

const IDLE_MILLIS = 4000;

const pairsOf = (headers) => {
  if (!Array.isArray(headers)) return Object.entries(headers ?? {});
  return headers.flatMap((name, at) => (at % 2 === 0 ? [[name, headers[at + 1]]] : []));
};

/**
 * Gyre's connections. It is the global dispatcher from the start, so that merely loading undici
 * does not replace it, and so that a program's own dispatcher can pass requests on to it.
 */
class Connections {
  #agents = {};
  #proxyEnv;

  constructor(proxyEnv) {
    // Unlike http's agents, fetch also sends https through HTTP_PROXY, and always in a tunnel.
    const secure = proxyEnv?.https_proxy || proxyEnv?.HTTPS_PROXY;
    const plain = proxyEnv?.http_proxy || proxyEnv?.HTTP_PROXY;
    this.#proxyEnv = proxyEnv && { ...proxyEnv, https_proxy: secure || plain };
  }

  /** One whose `dispatch` a program has replaced is the program's. */
  static isOwn = (dispatcher) =>
    #agents in Object(dispatcher) && dispatcher.dispatch === ownDispatch;

  agentFor(protocol) {
    return (this.#agents[protocol] ??= new (require(protocol.slice(0, -1)).Agent)({
      keepAlive: true,
      timeout: IDLE_MILLIS,
      proxyEnv: this.#proxyEnv,
      [require('internal/http/agent').ALWAYS_TUNNELS]: true,
    }));
  }

  dispatch(options, handler) {
    const { origin, path, method, headers, body, upgrade } = options;
    try {
      if (upgrade || method === 'CONNECT' || typeof handler.onHeaders !== 'function') {
        throw require('internal/errors').unsupported('this use of the global dispatcher');
      }
      const url = new (require('internal/url/url').URL)(origin);
      const outgoing = require(url.protocol.slice(0, -1)).request(url, {
        agent: this.agentFor(url.protocol),
        method,
        path,
        headers: Object.fromEntries(pairsOf(headers)),
      });
      relay(outgoing, handler);
      if (body === null || body === undefined) outgoing.end();
      else if (typeof body === 'string' || ArrayBuffer.isView(body)) outgoing.end(body);
      else require('stream').pipeline(body, outgoing, () => {});
    } catch (error) {
      handler.onError(error);
    }
    return true;
  }
}

const ownDispatch = Connections.prototype.dispatch;

function relay(outgoing, handler) {
  const { Buffer } = require('buffer');
  const bytes = (texts) => texts.map((text) => Buffer.from(text, 'latin1'));
  let hasFailed = false;
  const fail = (error) => {
    if (!hasFailed) handler.onError(error);
    hasFailed = true;
  };
  handler.onConnect?.((reason) => outgoing.destroy(reason ?? new Error('Request aborted')));
  outgoing.on('error', fail).on('response', (message) => {
    const { statusCode, rawHeaders, statusMessage } = message;
    const resume = () => message.resume();
    message.on('error', fail).on('end', () => handler.onComplete(bytes(message.rawTrailers)));
    message.on('data', (chunk) => handler.onData(chunk) === false && message.pause());
    if (handler.onHeaders(statusCode, bytes(rawHeaders), resume, statusMessage) === false) {
      message.pause();
    }
  });
}

const current = () => globalThis[GLOBAL] ?? connectionsFromEnvironment();

function connectionsFromEnvironment() {
  return new Connections(require('internal/http/agent').environmentToObey());
}

module.exports = { Connections, GLOBAL, connectionsFromEnvironment, current };
