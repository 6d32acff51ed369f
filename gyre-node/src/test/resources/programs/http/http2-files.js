// HTTP/2: files as responses, the compatibility API's headers, and what a session can be asked.
const fs = require('fs');
const http2 = require('http2');
const { once } = require('events');

const code = (action) => {
  try {
    return action();
  } catch (error) {
    return error.code;
  }
};

async function fetchFrom(session, path) {
  const stream = session.request({ ':path': path });
  const seen = [];
  stream.on('headers', (early) => seen.push(`early ${early[':status']}`));
  stream.on('trailers', (trailers) => seen.push(`sum ${trailers.sum}`));
  const [headers] = await once(stream, 'response');
  const body = `${Buffer.concat(await stream.toArray())}`;
  console.log(path, headers[':status'], headers['content-length'], headers['x-a'], body, seen);
}

async function withServer(server, paths) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const session = http2.connect(`http://127.0.0.1:${server.address().port}`);
  for (const path of paths) await fetchFrom(session, path);
  await new Promise((resolve) =>
    session.ping(Buffer.from('12345678'), (error, time, payload) =>
      resolve(console.log(error, typeof time, `${payload}`)),
    ),
  );
  session.settings({ initialWindowSize: 70_000 });
  await once(session, 'localSettings');
  console.log(session.localSettings.initialWindowSize, session.type, session.encrypted);
  console.log(code(() => session.settings({ maxFrameSize: 1 })), code(() => session.ping('x')));
  session.close();
  console.log(session.closed);
  await new Promise((resolve) => server.close(resolve));
}

async function main() {
  const folder = fs.mkdtempSync(`${require('os').tmpdir()}/http2-`);
  const file = `${folder}/digits`;
  fs.writeFileSync(file, '0123456789');
  const fd = fs.openSync(file);
  const files = http2.createServer().on('stream', (stream, { ':path': path }) => {
    const onError = (error) => {
      stream.respond({ ':status': 404 });
      stream.end(error.code);
    };
    const unchanged = () => (stream.respond({ ':status': 304 }), false);
    ({
      '/whole': () => stream.respondWithFile(file),
      '/range': () => stream.respondWithFile(file, {}, { offset: 2, length: 3 }),
      '/absent': () => stream.respondWithFile(`${folder}/absent`, {}, { onError }),
      '/folder': () => stream.respondWithFile(folder, {}, { onError }),
      '/unchanged': () => stream.respondWithFile(file, {}, { statCheck: unchanged }),
      '/fd': () => stream.respondWithFD(fd, { 'x-a': 'fd' }, { offset: 7, length: 3 }),
    })[path]();
  });
  await withServer(files, ['/whole', '/range', '/absent', '/folder', '/unchanged', '/fd']);
  fs.closeSync(fd);
  fs.rmSync(folder, { recursive: true });

  const compatible = http2.createServer((request, response) => {
    response.setHeader('X-A', '1');
    response.appendHeader('x-a', '2');
    response.setHeader('x-gone', '1');
    response.removeHeader('x-gone');
    console.log(request.httpVersion, response.getHeaderNames(), response.hasHeader('X-Gone'));
    console.log(code(() => response.setHeader(':status', 1)), code(() => (response.statusCode = 99)));
    response.writeEarlyHints({ link: '</a.css>; rel=preload' });
    response.addTrailers({ sum: 7 });
    response.writeHead(201).end('made');
    console.log(response.headersSent, response.writableEnded, code(() => response.writeHead(200)));
  });
  await withServer(compatible, ['/made']);
}

main();
