// Headers, FormData, Request, Response and media types, with no network.
const { MIMEType } = require('util');

async function show(label, attempt) {
  try {
    console.log(label, await attempt());
  } catch (error) {
    console.log(label, 'throws', error.name, error.message);
  }
}

async function main() {
  const headers = new Headers({ B: ' 1 ', a: '2' });
  headers.append('b', '3');
  headers.append('Set-Cookie', 'x=1');
  headers.append('set-cookie', 'y=2');
  console.log([...headers], headers.get('B'), headers.getSetCookie(), headers);
  console.log([...new Headers(headers).keys()], `${headers.entries()}`, `${headers}`);
  await show('name', () => headers.set('a b', '1'));
  await show('value', () => headers.append('a', 'x\r\ny: 1'));
  await show('wide', () => headers.append('a', 'é€'));
  await show('pair', () => new Headers([['a']]));
  await show('count', () => headers.append('a'));
  await show('immutable', () => Response.error().headers.set('a', '1'));

  const form = new FormData();
  form.append('say "hi"', 'one\ntwo é');
  form.append('empty', '');
  form.append('file', new Blob([new Uint8Array([0, 13, 10, 45, 45, 255])]), 'a\\é.bin');
  form.append('n', 1);
  form.append('n', 2);
  form.set('empty', new File([], 'none.txt', { type: 'text/x' }));
  for (const [name, value] of await new Response(form).formData()) {
    console.log(name, value.name ? [value.name, value.type, await value.bytes()] : [value]);
  }
  const sent = (body, type) => new Response(body, { headers: { 'content-type': type } }).formData();
  await show('urlencoded', () => sent('?a=1&b=%C3%A9+x&b=2', 'application/x-www-form-urlencoded'));
  const part = '--b\r\ncontent-disposition: form-data; name="a"\r\n\r\n1';
  await show('closed', () => sent(`${part}\r\n--b--`, 'multipart/form-data; boundary="b"'));
  await show('cut', () => sent(part, 'multipart/form-data; boundary=b'));
  await show('other', () => sent('a', 'text/plain'));

  const request = new Request('http://a.test/x?y#z', { method: 'post', body: 'é' });
  console.log(request);
  const copy = request.clone();
  const heir = new Request(request, { headers: { a: '1' } });
  console.log(request.bodyUsed, await heir.text(), await copy.bytes(), [...heir.headers]);
  await show('used', () => new Request(request));
  await show('relative', () => new Request('/x'));
  await show('credentials', () => new Request('http://u:p@a.test'));
  await show('get body', () => new Request('http://a.test', { body: '' }));
  await show('method', () => new Request('http://a.test', { method: 'TRACE' }));
  await show('choice', () => fetch('data:,', { redirect: 'never' }).catch((error) => error.name));
  await show('duplex', () => new Request(request.url, { method: 'PUT', body: new ReadableStream() }));
  const controller = new AbortController();
  const { signal } = new Request(request.url, { signal: controller.signal }).clone();
  controller.abort('why');
  console.log(signal.reason);

  const response = Response.json({ a: 1 }, { status: 201, statusText: 'Made' });
  console.log(response);
  const twin = response.clone();
  console.log(await response.json(), response.bodyUsed, response.body.locked, await twin.blob());
  await show('again', () => response.text());
  await show('status', () => new Response(null, { status: 99 }));
  await show('no content', () => new Response('', { status: 204 }));
  console.log([...Response.redirect('http://a.test', 307).headers], await new Response().text());
  console.log(await new Response('\ufeff[1]').json(), await new Response(new Uint16Array([258])).arrayBuffer());
  const streamed = new Response(ReadableStream.from([Buffer.from('a'), Buffer.from('b')]));
  console.log(await Promise.all([streamed.clone().text(), streamed.text()]));
  await show('text chunks', () => new Response(ReadableStream.from(['a'])).text());
  console.log(await new Response(require('stream').Readable.from(['x', 'y'])).text());
  const reader = new Response('abc').body.getReader({ mode: 'byob' });
  console.log(await reader.read(new Uint8Array(2)));

  const blobUrl = URL.createObjectURL(new Blob(['held'], { type: 'text/x' }));
  for (const url of ['data:,a%20b#c', 'data:;charset=x;base64,w6k', 'data:A/b; base64,*', blobUrl]) {
    await show(url.slice(0, 5), async () => {
      const local = await fetch(url);
      return [local.headers.get('content-type'), await local.text()];
    });
  }

  const type = new MIMEType(' Text/HTML ; A=1 ;b="x\\"y" z;a=2;c;d=;é=1');
  type.params.set('e', '');
  console.log(`${type}`, type.essence, [...type.params], JSON.stringify(type.params));
  for (const text of ['text', 'te xt/a', 'a/b c;d=1', '/a']) await show(text, () => new MIMEType(text));
}

main();
