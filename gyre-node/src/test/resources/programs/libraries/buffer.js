const { isAscii, isUtf8 } = require('buffer');
const { StringDecoder } = require('string_decoder');

function show(...actions) {
  for (const action of actions) {
    try {
      console.log(action());
    } catch (error) {
      console.log(error.name, error.code, error.message);
    }
  }
}

const ENCODINGS = ['utf8', 'UCS-2', 'latin1', 'ascii', 'base64', 'base64url', 'hex'];
const text = Buffer.from('aé€😀z');
for (const encoding of ENCODINGS) {
  console.log(encoding, [text.toString(encoding), text.toString(encoding, 2, 7)]);
  for (const input of ['aé€😀\ud800', 'YW-_ Jj\nZA==', 'YQ==YQ==', '0aFf1g', 'Y']) {
    const target = Buffer.alloc(5);
    const written = target.write(input, encoding);
    console.log(Buffer.from(input, encoding), Buffer.byteLength(input, encoding), written, target);
  }
  const decoder = new StringDecoder(encoding);
  const bytes = Buffer.from('€😀😀', encoding === 'UCS-2' ? encoding : 'utf8').subarray(0, -1);
  const pieces = [0, 4, 8].map((at) => decoder.write(bytes.subarray(at, at + 4)));
  console.log(JSON.stringify([...pieces, decoder.end()]));
}

const memory = new Uint16Array([1, 2, 515]);
show(
  () => [Buffer.from(memory), Buffer.from(memory.buffer, 2, 3), Buffer.copyBytesFrom(memory, 1)],
  () => [Buffer.from(text.toJSON()), Buffer.from(new String('hi')), Buffer.from([257, -1, '3'])],
  () => [Buffer.alloc(5, 'ab'), Buffer.alloc(3, 257), Buffer.alloc(4).fill('ff01', 1, 'hex')],
  () => [Buffer.concat([text, text], 13), Buffer.concat([Buffer.of(1)], 3), Buffer.alloc(0)],
  () => [Buffer.alloc(52), Object.assign(Buffer.of(1), { note: 'x' })],
  () => [text.slice(-3), text.subarray(1, 3).map((b) => b + 1), text.slice().buffer === text.buffer],
  () => [text.indexOf('€'), text.indexOf(122, -1), text.lastIndexOf('a', -99), text.indexOf('', 99)],
  () => [text.lastIndexOf(Buffer.from('😀')), text.includes('c3a9', 'hex'), text.indexOf('zz')],
  () => [text.compare(text, 1), text.compare(text, 0, 2), text.equals(Buffer.from(text))],
  () => [Buffer.of(200), Buffer.of(1, 2), Buffer.of(1)].sort(Buffer.compare),
  () => [text.copy(Buffer.alloc(4), 1, 2), Buffer.from('abcdefgh').swap32().toString()],
  () => [Buffer.of(0xff, 0x61, 0xe2, 0x82).toString(), isUtf8(text.slice(2)), isAscii(text)],
  () => [btoa('é!'), atob(' 6S E=')],
  () => btoa('€'),
  () => atob('a'),
  () => Buffer.from(5),
  () => Buffer.from('a', 'ebcdic'),
  () => Buffer.from(memory.buffer, 7),
  () => Buffer.alloc('5'),
  () => Buffer.alloc(2, 'zz', 'hex'),
  () => Buffer.concat([text, 'a']),
  () => text.write('a', 99),
  () => text.swap16(),
);

const scratch = Buffer.alloc(9);
for (const type of ['Int8', 'UInt16BE', 'Int32LE', 'Uint32BE', 'FloatLE', 'DoubleBE', 'IntBE']) {
  for (const value of [-100, 1.5, 2 ** 31, 2 ** 50]) {
    show(() => [scratch[`write${type}`](value, 1, 6), scratch[`read${type}`](1, 6), scratch]);
  }
}
show(
  () => [scratch.writeBigInt64LE(-2n), scratch.readBigUInt64LE(), scratch.readBigInt64BE()],
  () => scratch.writeBigUInt64BE(-1n),
  () => scratch.readInt32BE(6),
  () => scratch.readInt8(0.5),
  () => scratch.readUIntLE(0, 7),
  () => Buffer.alloc(1).readDoubleLE(),
);
