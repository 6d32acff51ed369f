const { once } = require('events');
const threads = require('worker_threads');

function attempt(action) {
  try {
    return action();
  } catch ({ name, message }) {
    return `${name}: ${message}`;
  }
}

async function ordering() {
  const { port1, port2 } = new MessageChannel();
  for (const value of ['taken', 1, undefined]) port1.postMessage(value);
  port1.close();
  console.log(threads.receiveMessageOnPort(port2), port2.hasRef());
  port2.on('message', (value) => {
    console.log('value', value);
    process.nextTick(() => console.log('tick'));
  });
  port2.onmessage = (event) => console.log(event.constructor.name, event.target === port2);
  console.log(port2.hasRef(), port2.listenerCount('message'));
  await once(port2, 'close');
}

async function transfers() {
  const { port1, port2 } = new MessageChannel();
  const inner = new MessageChannel();
  const bytes = Uint8Array.of(1, 2, 3);
  const kept = new ArrayBuffer(1);
  threads.markAsUntransferable(kept);
  for (const [value, list] of [
    [inner.port1, []],
    [0, [port1]],
    [0, [kept]],
    [0, [bytes.buffer, bytes.buffer]],
    [Symbol('s'), [bytes.buffer, inner.port1]],
  ]) {
    console.log(attempt(() => port1.postMessage(value, list)));
  }
  inner.port2.postMessage('waited in the port');
  const shared = new Int32Array(new SharedArrayBuffer(4));
  const value = { tail: bytes.subarray(1), bytes, shared, port: inner.port1 };
  port1.postMessage(value, { transfer: [bytes.buffer, inner.port1] });
  const { data, ports } = await new Promise((resolve) => (port2.onmessage = resolve));
  shared[0] = 9;
  console.log(bytes.length, data.tail, data.tail.buffer === data.bytes.buffer, data.shared);
  console.log(ports[0] === data.port, await once(data.port, 'message'));

  // A port in a message that nobody reads is closed with it.
  port2.onmessage = null;
  port1.postMessage(data.port, [data.port]);
  port2.close();
  inner.port2.ref();
  await once(inner.port2, 'close');
}

async function classes() {
  const key = require('crypto').createSecretKey('key');
  const file = new File(['text'], 'a.txt', { type: 'text/plain', lastModified: 1 });
  const copy = structuredClone({ key, file, failure: new DOMException('m', 'AbortError') });
  console.log(copy.key.equals(key), copy.file.name, await copy.file.text(), copy.failure.code);
  console.log(structuredClone(process.env).PATH === process.env.PATH);

  const upper = new TransformStream({ transform: (text, to) => to.enqueue(text.toUpperCase()) });
  const moved = structuredClone(upper, { transfer: [upper] });
  const output = ReadableStream.from(['a', 'b']).pipeThrough(moved);
  for await (const text of output) console.log(text);
}

async function broadcast() {
  const [a, b, c, other] = ['x', 'x', 'x', 'y'].map((name) => new BroadcastChannel(name));
  a.postMessage(new Set([1]));
  const heard = [b, c].map((channel) => new Promise((resolve) => (channel.onmessage = resolve)));
  for (const { data } of await Promise.all(heard)) console.log(data);
  console.log([a, other].map(threads.receiveMessageOnPort));
  for (const channel of [a, b, c, other]) channel.close();
  console.log(attempt(() => a.postMessage(0)));
}

ordering().then(transfers).then(classes).then(broadcast);
