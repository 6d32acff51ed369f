// Each option of a signature, cipher or hash takes effect or is refused, and a signature has one form.
const crypto = require('crypto');
const constants = require('constants');

const message = Buffer.from('message');
function show(label, attempt) {
  try {
    console.log(label, attempt());
  } catch (error) {
    console.log(label, 'throws', error.code);
  }
}
const pair = (type, options) => crypto.generateKeyPairSync(type, { modulusLength: 1024, ...options });
const keys = {
  rsa: pair('rsa'),
  pss: pair('rsa-pss', { hashAlgorithm: 'sha384', mgf1HashAlgorithm: 'sha1', saltLength: 20 }),
  ec: pair('ec', { namedCurve: 'P-256' }),
  dsa: pair('dsa'),
  ed25519: pair('ed25519'),
  ed448: pair('ed448'),
};
const sign = (name, options) => crypto.sign(null, message, { key: keys[name].privateKey, ...options });
const verify = (name, signature, options) =>
  crypto.verify(null, message, { key: keys[name].publicKey, ...options }, signature);

console.log(Object.entries(crypto.constants).slice(1).filter(([name, value]) => constants[name] === value).join(' '));
for (const padding of [0, 1, 3, 4, 6]) {
  for (const name of ['rsa', 'pss', 'ec']) show(`${name}, padding ${padding}:`, () => verify(name, sign(name, { padding })));
}
const padding = constants.RSA_PKCS1_PSS_PADDING;
for (const saltLength of [undefined, -1, -2, -3, -4, -5, 10, 30]) {
  for (const name of ['rsa', 'pss']) {
    show(`${name} signs with salt ${saltLength}:`, () => {
      const signature = sign(name, { padding, saltLength });
      return [20, 30, 32, 48, 78, 94].find((length) => verify(name, signature, { padding, saltLength: length }));
    });
    show('  and takes one of 30:', () => verify(name, sign(name, { padding, saltLength: 30 }), { padding, saltLength }));
  }
}
show('a digest that the key forbids:', () => crypto.sign('sha256', message, keys.pss.privateKey));

for (const name of ['ed448', 'ed25519', 'ec']) {
  for (const context of [Buffer.alloc(0), message, Buffer.alloc(256), 'text']) {
    show(`${name}, context of ${context.length}:`, () => {
      const signature = sign(name, { context });
      return [verify(name, signature, { context }), verify(name, signature)];
    });
  }
}

for (const name of ['ec', 'dsa']) {
  let der;
  do der = sign(name);
  while (der[4] !== 0);
  const signed = Buffer.concat([Buffer.from([0x30, der[1] - 1, 2, der[3] - 1]), der.subarray(5)]);
  const longLength = Buffer.concat([Buffer.from([0x30, 0x81]), der.subarray(1)]);
  console.log(name, [der, signed, longLength, Buffer.concat([der, Buffer.alloc(1)])].map((form) => verify(name, form)));
}
for (const start of ['3031300d060960864801650304020105000420', '302f300b06096086480165030402010420']) {
  const named = Buffer.from(start + crypto.hash('sha256', message), 'hex');
  console.log('rsa', start, verify('rsa', crypto.privateEncrypt(keys.rsa.privateKey, named)));
}

show('no padding, and too short:', () => crypto.publicEncrypt({ key: keys.rsa.publicKey, padding: 3 }, message));
show('a hash cut short:', () => crypto.createHash('sha256', { outputLength: 16 }));
show('a copy cut short:', () => crypto.createHash('sha256', { outputLength: 32 }).copy({ outputLength: 1 }));
show('half a byte:', () => crypto.createHash('sha256').update('abc', 'hex'));
const [key, iv] = [Buffer.alloc(16, 1), Buffer.alloc(16, 2)];
show('setAutoPadding():', () => crypto.createCipheriv('aes-128-cbc', key, iv).setAutoPadding().final().length);
for (const mode of ['cfb', 'ofb', 'ctr', 'gcm']) {
  const [cipher, decipher] = [crypto.createCipheriv, crypto.createDecipheriv].map((make) => make(`aes-128-${mode}`, key, iv));
  const pieces = [5, 0, 11, 1, 40, 7].map((size) => cipher.update('x'.repeat(size)));
  console.log(mode, pieces.map((piece) => piece.toString('hex')).join(), pieces.map((piece) => decipher.update(piece)).join());
}

(async () => {
  const { subtle } = crypto;
  const { publicKey, privateKey } = await subtle.generateKey('Ed448', false, ['sign', 'verify']);
  const algorithm = { name: 'Ed448', context: message };
  const signature = await subtle.sign(algorithm, privateKey, message);
  for (const each of [algorithm, 'Ed448']) console.log('subtle', await subtle.verify(each, publicKey, signature, message));
})();
