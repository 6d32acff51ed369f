// A Blob from openAsBlob stays in its file until it is read, and is uploaded with its length.
const fs = require('fs');
const http = require('http');
const { once } = require('events');

async function main() {
  const folder = fs.mkdtempSync(require('path').join(require('os').tmpdir(), 'blobs-'));
  process.chdir(folder);
  fs.writeFileSync('text', '0123456789'.repeat(20_000));
  const blob = await fs.openAsBlob('text', { type: 'text/plain' });
  const mixed = new Blob(['<', blob.slice(3, 7), '|', blob.slice(-2), '>']);
  console.log(blob.size, blob.type, await mixed.text(), await mixed.slice(2, -2).text());

  const server = http.createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    const length = request.headers['content-length'];
    if (request.url === '/moved') response.writeHead(307, { location: '/' });
    response.end(`${Number(length) === body.length} ${body.includes('0123456789'.repeat(20_000))}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const post = async (path, body) => {
    const url = `http://127.0.0.1:${server.address().port}${path}`;
    return (await fetch(url, { method: 'POST', body })).text();
  };
  const form = new FormData();
  form.set('file', blob, 'text.txt');
  console.log(await post('/', blob), await post('/moved', blob), await post('/', form));
  server.close();

  try {
    structuredClone(blob);
  } catch (error) {
    console.log(error.code);
  }
  fs.appendFileSync(`${folder}/text`, '!');
  await mixed.text().catch((error) => console.log(error.name));
  fs.rmSync(folder, { recursive: true });
  await blob.bytes().catch((error) => console.log(error.name));
}

main();
