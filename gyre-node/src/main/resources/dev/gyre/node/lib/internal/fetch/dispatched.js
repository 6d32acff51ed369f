// One request of fetch, handed to a program's own dispatcher.
'use strict';

const { Readable } = require('stream');
const { addAbortListener } = require('internal/abort');
const { toSend } = require('internal/fetch/headers');

/** The dispatcher makes the connection, and so chooses these. */
const CONNECTIONS_OWN = ['connection', 'transfer-encoding'];

function fieldsOf(headers) {
  const flat = toSend(headers);
  const fields = {};
  for (let at = 0; at < flat.length; at += 2) {
    if (!CONNECTIONS_OWN.includes(flat[at].toLowerCase())) fields[flat[at]] = flat[at + 1];
  }
  return fields;
}

async function* chunksOf(body) {
  if (body.bytes !== undefined) return yield body.bytes;
  const chunks = body.take();
  yield* { [Symbol.asyncIterator]: () => chunks };
}

/** undici's mocks match a body by its text. */
const contentFor = (dispatcher, body) =>
  dispatcher.isMockActive && body.bytes !== undefined ? body.bytes.toString() : chunksOf(body);

/** Resolves with a stream that has what fetch needs of an IncomingMessage. */
exports.dispatched = (dispatcher, url, { method, headers, body, signal }) =>
  new Promise((resolve, reject) => {
    let abort, message, listening;
    function fail(error) {
      listening?.[Symbol.dispose]();
      reject(error);
      message?.destroy(error);
    }
    function cancel(reason) {
      const stop = abort;
      abort = undefined;
      stop?.(reason);
      fail(reason);
    }
    if (signal) listening = addAbortListener(signal, () => cancel(signal.reason));
    const request = {
      path: url.pathname + url.search,
      origin: url.origin,
      method,
      body: body && contentFor(dispatcher, body),
      headers: fieldsOf(headers),
      maxRedirections: 0,
    };
    dispatcher.dispatch(request, {
      onConnect(given) {
        abort = given;
        if (signal?.aborted) abort(signal.reason);
      },
      onResponseStarted() {},
      onHeaders(statusCode, fields, resume, statusMessage = '') {
        if (statusCode < 200) return true;
        const rawHeaders = fields.map((field) => field.toString('latin1'));
        message = new Readable({ read: () => resume() });
        message.on('error', () => {}).on('close', () => cancel(new Error('aborted')));
        resolve(Object.assign(message, { statusCode, statusMessage, rawHeaders }));
        return true;
      },
      onData: (chunk) => message.push(chunk),
      onComplete() {
        abort = undefined;
        message.push(null);
      },
      onError(error) {
        abort = undefined;
        fail(error);
      },
    });
  });
