// A stream cipher gives each byte at once, so programs drop what `final` returns.
const { createCipheriv, createDecipheriv } = require('node:crypto');

const sizes = [1, 2, 13, 0, 16, 17, 31, 5000, 3];
const key = Buffer.alloc(32, 7);

function inPieces(cipher, pieces) {
  if (/gcm|poly/.test(cipher.mode)) cipher.setAAD(Buffer.from('head'));
  const output = pieces.map((piece) => cipher.update(piece));
  console.log(output.map(({ length }) => length).join(), cipher.final().length);
  return output;
}

for (const [mode, ivSize] of [
  ['aes-256-gcm', 12],
  ['aes-256-gcm', 20],
  ['chacha20-poly1305', 12],
  ['aes-256-ctr', 16],
  ['aes-256-ofb', 16],
]) {
  const iv = Buffer.alloc(ivSize, 9);
  const plain = sizes.map((size, at) => Buffer.alloc(size, at));
  const cipher = Object.assign(createCipheriv(mode, key, iv), { mode });
  const sealed = inPieces(cipher, plain);
  const decipher = Object.assign(createDecipheriv(mode, key, iv), { mode });
  const tag = /gcm|poly/.test(mode) ? cipher.getAuthTag() : undefined;
  if (tag) decipher.setAuthTag(tag);
  const opened = inPieces(decipher, sealed);
  const digest = require('node:crypto').hash('sha1', Buffer.concat(sealed));
  console.log(mode, digest, tag?.toString('hex'), Buffer.concat(opened).equals(Buffer.concat(plain)));
}
