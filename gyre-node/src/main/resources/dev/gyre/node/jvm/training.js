// Runs once for each AOT cache, in an empty directory. The JVM records the classes that this loads, so it
// uses a little of everything that ordinary programs use: the language, modules, files and sockets.
'use strict';

async function language() {
  class Shape {
    static count = 0;
    #sides;
    constructor(sides = 3) {
      this.#sides = sides;
      Shape.count++;
    }
    get sides() {
      return this.#sides;
    }
    *[Symbol.iterator]() {
      for (let i = 0; i < this.sides; i++) yield i;
    }
  }
  class Square extends Shape {
    constructor() {
      super(4);
    }
  }
  const [first, ...others] = new Square();
  const { a = 1, ...rest } = { first, others, text: `${first}`.padStart(4, '0') };
  const sorted = others.map((n) => n * 1.5).sort((x, y) => y - x);
  const total = sorted.filter(Boolean).reduce((sum, n) => sum + (n % 2) / 3 - (n << 1), a);
  const words = 'One two, three'.toLowerCase().split(/[\s,]+/);
  const text = words.join(' ').replace(/(\w)(\w*?)\b/g, (_, head, tail) => tail + head);
  const matches = [...text.trim().matchAll(/(?<=^| )(?<word>[a-z]{2,})(?!\d)|(.)\2/giu)];
  const copy = JSON.parse(JSON.stringify({ ...rest, total, when: new Date(Date.now()) }, null, 2));
  for (const key in copy) delete new Proxy(copy, {})[key];
  async function* slowly() {
    yield* words.slice(1).concat(Object.keys(rest));
  }
  for await (const word of slowly()) copy[word] ??= word.charCodeAt(0).toString(16);
  await Promise.all([Promise.race([1]), Promise.allSettled([Promise.reject(new Error('x'))])]);
  console.log(new Map(Object.entries(copy)), new Set(words), matches, new Square(), Shape);
  console.log('%s %d %j', total.toFixed(2), Math.max(Math.floor(total), parseInt('7', 10)), rest);
  console.error(new TypeError('shown'), 2n ** 70n, new Float64Array(2), new Function('return 1')());
}

/** The engine has classes of its own for each operator and built-in, and for each kind of array. */
async function commonOperations() {
  const holes = [[1], [{}], ['a', {}]].map((list) => Object.assign(list, { length: 9 }));
  rows: for (let row = 0; row < holes.length; ++row) {
    for (const [index, item] of holes[row].entries()) {
      if (index > 1) continue rows;
      holes[row][index + 4] = item ?? holes[row][index];
    }
  }
  const bits = (n, by) => ((n & 7) | 8) ^ (n << by) ^ (n >> by) ^ (n >> 1) ^ (n >>> by) ^ ~n;
  const list = [[1], [2]].flat().flatMap((n) => [bits(n, 2), Math.clz32(n), Math.round(n / 2)]);
  list.unshift(list.findIndex(Number.isSafeInteger), list.at(-1), ...list.splice(1).reverse());
  const text = String.raw`é ${list}`.repeat(99).substring(1).substr(1).trimStart().trimEnd();
  const cut = [
    text.search(/\d/),
    text.replace(/(\d)/, '$1'),
    /\d/.test(`${list.length}`),
    /a/.source,
  ];
  const seen = new Set(cut);
  seen.forEach((item) => Object.prototype.hasOwnProperty.call(cut, item));
  seen.clear();
  const calls = new Proxy(() => new WeakSet().add(seen).has(seen), {});
  calls.text = decodeURIComponent(encodeURIComponent(text.slice(0, 9)));
  console.log(calls(), structuredClone(list), performance.now() > 0, require('os').platform());
}

async function compiler() {
  const point = (x, y) => ({ x, y });
  function hot(words, n) {
    let sum = 0;
    for (let i = 0; i < words.length; i++) sum += point(words[i].length, n / 3).y + i;
    return `${words[0]}${sum}`;
  }
  for (let n = 0; n < 12_000; n++) hot(['one', 'two'], n);
}

async function timers() {
  await new Promise((resolve) => process.nextTick(resolve));
  await new Promise((resolve) => queueMicrotask(resolve));
  await new Promise((resolve) => setImmediate(resolve));
  await require('timers/promises').setTimeout(1);
  clearInterval(setInterval(() => {}, 1).unref());
  process.stdout.write(`${process.hrtime.bigint()} ${process.pid} ${process.env.HOME}\n`);
}

async function files() {
  const fs = require('fs');
  const file = require('path').resolve('index.js');
  fs.writeFileSync('package.json', '{ "name": "own", "exports": { "require": "./index.js" } }');
  await fs.promises.writeFile(file, 'module.exports = require("./package");');
  console.log(require('module').createRequire(file)('own'), fs.statSync(file).isFile());
  console.log(fs.readFileSync(file, 'utf8'), await require('util').promisify(fs.readFile)(file));
  await fs.promises.stat('absent').catch(console.error);
}

async function esModules() {
  const file = require('path').resolve('module.mjs');
  const source = 'import { sep } from "node:path"; export default await (import.meta.url + sep);';
  require('fs').writeFileSync(file, source);
  console.log(await import(require('url').pathToFileURL(file).href));
}

async function sockets() {
  const { once } = require('events');
  const net = require('net');
  await require('dns').promises.lookup('localhost');
  const server = net
    .createServer((socket) => socket.pipe(socket))
    .listen(0, '127.0.0.1')
    .unref();
  await once(server, 'listening');
  const client = net.connect(server.address().port, '127.0.0.1');
  client.end(Buffer.concat([Buffer.from('aGk=', 'base64'), Buffer.alloc(2)]));
  for await (const chunk of client) console.log(chunk.toString('hex'), `${chunk}`);
  server.close();
}

async function web() {
  const { once } = require('events');
  const http = require('http');
  const server = http.createServer((request, response) => {
    const hash = require('crypto').createHash('sha1').update(request.url).digest('base64');
    response.setHeader('ETag', `${hash}${new URL(request.url, 'http://host').searchParams}`);
    request.pipe(require('zlib').createGzip()).pipe(response);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const options = { host: '127.0.0.1', port: server.address().port, method: 'POST', path: '/?a=b' };
  const [response] = await once(http.request(options).end('body'), 'response');
  console.log(response.headers, await response.toArray());
  server.close();
}

// A part that fails, as sockets do where there is no network, still leaves the others recorded.
async function main() {
  const parts = [language, commonOperations, compiler, timers, files, esModules, sockets, web];
  for (const part of parts) {
    await part().catch((error) => {
      console.error(error);
      process.exitCode = 1;
    });
  }
}

setTimeout(() => process.exit(1), 60_000).unref();
module.exports = main();
