// As Web.java.
'use strict';

const fs = require('node:fs/promises');
const http = require('node:http');
const { setTimeout: delay } = require('node:timers/promises');

const A_DAY = 86_400_000;
const timeout = Number(process.argv[2]);
const shared = Buffer.alloc(8 << 20);
let requests = 0;
let signals = 0;

/** An immediate that is not referenced runs in each iteration, but causes none. */
async function iterationsIn(millis) {
  let count = 0;
  let counter;
  (function again() {
    count++;
    counter = setImmediate(again).unref();
  })();
  await delay(millis);
  clearImmediate(counter);
  return `${count}`;
}

const ROUTES = {
  '': () => 'Hello',
  shared: () => shared,
  after: (millis) => delay(millis, 'Later'),
  iterations: iterationsIn,
  open: () =>
    fs.readFile('/dev/null').then(
      () => 'opened',
      (error) => error.code,
    ),
  signals: () => `${signals}`,
  clock: () => `${Date.now()}`,
};

const options = {
  headersTimeout: timeout,
  requestTimeout: timeout,
  keepAliveTimeout: A_DAY,
  connectionsCheckingInterval: Math.min(timeout / 4, 30_000),
};
let isClosing = false;
const server = http.createServer(options, async (request, response) => {
  requests++;
  const [, route, millis] = request.url.split('/');
  const body = await ROUTES[route](Number(millis));
  if (isClosing) response.setHeader('Connection', 'close');
  response.end(body);
});
server.setTimeout(timeout);
server.listen(0, '127.0.0.1', () => console.log(`${server.address().port}`));

process.on('SIGWINCH', () => signals++);
process.on('SIGTERM', () => {
  isClosing = true;
  server.close(() => console.log(`requests ${requests}`));
});
