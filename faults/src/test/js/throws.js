// As Throws.java.
'use strict';

const { spawn } = require('node:child_process');
const dgram = require('node:dgram');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const net = require('node:net');

const closers = [];
let current;
let reported;

async function listening(server) {
  closers.push(() => server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { host: '127.0.0.1', port: server.address().port };
}

function own(stream) {
  closers.push(() => stream.destroy());
  return stream.on('error', () => {});
}

async function connect(onPeer = () => {}) {
  return own(net.connect(await listening(net.createServer((peer) => onPeer(own(peer))))));
}

const KINDS = {
  tick: (fail) => process.nextTick(fail),
  microtask: (fail) => queueMicrotask(fail),
  'promise job': (fail) => void Promise.resolve().then(fail),
  'async function': (fail) => void (async () => fail())(),
  timeout: (fail) => setTimeout(fail, 1),
  interval: (fail) => closers.push(clearInterval.bind(null, setInterval(fail, 1))),
  immediate: (fail) => setImmediate(fail),
  pool: (fail) => fs.stat('/', fail),
  connection: (fail) => connect(fail),
  data: async (fail) => (await connect((peer) => peer.on('data', fail))).write('x'),
  write: async (fail) => (await connect()).write('x', fail),
  end: async (fail) => (await connect((peer) => peer.on('end', fail).resume())).end(),
  close: async (fail) => (await connect()).on('close', fail).destroy(),
  async datagram(fail) {
    const socket = dgram.createSocket('udp4', fail);
    closers.push(() => socket.close());
    await once(socket.bind(0, '127.0.0.1'), 'listening');
    socket.send('x', socket.address().port, '127.0.0.1');
  },
  signal(fail) {
    process.once('SIGWINCH', fail);
    closers.push(
      clearInterval.bind(
        null,
        setInterval(() => {}, 1000),
      ),
    );
    spawn('sh', ['-c', 'kill -WINCH $PPID']);
  },
  message(fail) {
    const { port1, port2 } = new MessageChannel();
    closers.push(() => port1.close());
    port1.on('message', fail);
    port2.postMessage(0);
  },
  handler: async (fail) => own(http.get(await listening(http.createServer(fail)))),
};

function report(error) {
  console.log(`${error instanceof RangeError ? 'overflow' : error.message} in ${current}`);
  reported();
}

async function failEverywhere(failure) {
  for (current of Object.keys(KINDS)) {
    const heard = new Promise((resolve) => (reported = resolve));
    await KINDS[current](failure);
    await heard;
    for (const close of closers.splice(0)) close();
  }
}

function printOrder() {
  const order = [];
  setTimeout(() => console.log(`${order.join(', ')}, timeout`), 1);
  setImmediate(() => order.push('immediate'));
  queueMicrotask(() => order.push('job'));
  process.nextTick(() => order.push('tick'));
}

async function main() {
  await failEverywhere(() => {
    throw new Error('throw');
  });
  await failEverywhere(function overflow() {
    return overflow() + 1;
  });
  fs.stat('/', printOrder);
}

process.on('uncaughtException', report).on('unhandledRejection', report);
main();
