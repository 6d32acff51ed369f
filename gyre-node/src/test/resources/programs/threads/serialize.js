// The bytes are V8's, so what real Node printed checks both directions.
const v8 = require('v8');

const error = Object.assign(new RangeError('m', { cause: [1] }), { stack: 's' });
const cycle = { list: [] };
cycle.list.push(cycle, cycle.list);
const values = [
  ...[undefined, null, true, 0, -0, -1, 2 ** 31, 1.5, NaN, 0n, -(2n ** 64n), 255n],
  ...['', 'é', '€', ['a€'], 'lone \ud800', Object(1), Object('a'), Object(false), Object(1n)],
  Object.assign(new Array(3), { 1: 'x' }),
  Object.assign(['a'], { named: 1 }),
  { 1: 2, b: null, ['__proto__']: 3 },
  new Map([[{}, new Set([1, 'a', 0.5])]]),
  ...[/a\//dgimsuy, /a/v, new Date(1), error, cycle],
  ...[Buffer.from('a'), Uint16Array.of(1, 2).subarray(1), new DataView(new ArrayBuffer(1))],
  new ArrayBuffer(2, { maxByteLength: 4 }),
];
for (const value of values) {
  const bytes = v8.serialize(value);
  const copy = v8.deserialize(bytes);
  console.log(bytes.toString('hex'), copy instanceof DataView ? copy.byteLength : copy);
}

const [writer, memory] = [new v8.Serializer(), new ArrayBuffer(4)];
writer.writeHeader();
writer.transferArrayBuffer(7, memory);
writer.writeValue(new Int16Array(memory, 2));
writer.writeUint32(2 ** 32 - 1);
writer.writeUint64(2 ** 31, 5);
writer.writeDouble(0.25);
writer.writeRawBytes(Buffer.from('raw'));
const reader = new v8.Deserializer(writer.releaseBuffer());
reader.readHeader();
reader.transferArrayBuffer(7, memory);
console.log(reader.getWireFormatVersion(), reader.readValue().buffer === memory);
console.log(reader.readUint32(), reader.readUint64(), reader.readDouble(), reader.readRawBytes(3));

function attempt(action) {
  try {
    action();
  } catch ({ name, message }) {
    return `${name}: ${message}`;
  }
}
for (const value of [() => 1, Symbol('s'), new WeakMap(), new SharedArrayBuffer(1)]) {
  console.log(attempt(() => v8.serialize({ value })));
}
for (const hex of ['', 'ff63', 'ff0f5e05', 'ff0f41ffffffff0f', 'ff0f22ffffffff07', 'ff0f6f5f5f']) {
  console.log(attempt(() => v8.deserialize(Buffer.from(hex, 'hex'))));
}
const whole = v8.serialize(values);
const cuts = Array.from(whole, (_, end) => attempt(() => v8.deserialize(whole.subarray(0, end))));
console.log('cut short and accepted:', cuts.filter((failure) => failure === undefined).length);
