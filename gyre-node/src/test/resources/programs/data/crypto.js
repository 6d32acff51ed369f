const crypto = require('node:crypto');

const hex = (bytes) => Buffer.from(bytes).toString('hex');
const key = Buffer.alloc(32, 7);
const text = 'Sixteen bytes or more, with é';

console.log(crypto.createHash('RSA-SHA256').update('a').copy().update('b').digest('base64'));
for (const name of ['sha512-224WithRSAEncryption', 'SHA2-512/256', 'SHA-1', 'rmd160', 'RSA-SHA3-256']) {
  console.log(name, crypto.hash(name, 'a').slice(0, 8));
}
console.log(crypto.getCipherInfo('AES128').mode, crypto.getCipherInfo('id-aes256-GCM').keyLength);
try { crypto.createHash('sha3_256'); } catch (error) { console.log(error.message); }
console.log(crypto.createHmac('sha3-256', '').update(text).digest('hex'), crypto.hash('md5', text));
console.log(hex(crypto.pbkdf2Sync(Buffer.of(255, 0), 'salt', 3, 40, 'sha1')));
console.log(hex(crypto.hkdfSync('sha512', key, 'salt', 'info', 70)));
console.log(hex(crypto.scryptSync('password', 'salt', 32, { N: 64, r: 3, p: 2 })));

for (const name of ['aes-256-cbc', 'aes-256-ctr', 'aes-256-gcm', 'chacha20-poly1305']) {
  const { ivLength, mode } = crypto.getCipherInfo(name);
  const iv = Buffer.alloc(ivLength, 1);
  const cipher = crypto.createCipheriv(name, key, iv);
  const isSealed = mode === 'gcm' || mode === 'stream';
  if (isSealed) cipher.setAAD(Buffer.from('header'));
  const secret = cipher.update(text, 'utf8', 'hex') + cipher.final('hex');
  const open = (tag) => {
    const decipher = crypto.createDecipheriv(name, key, iv);
    if (isSealed) decipher.setAAD(Buffer.from('header')).setAuthTag(tag);
    try {
      return decipher.update(secret, 'hex', 'utf8') + decipher.final('utf8');
    } catch (error) {
      return error.message;
    }
  };
  const tag = isSealed ? cipher.getAuthTag() : Buffer.alloc(0);
  console.log(secret, hex(tag), open(tag), '|', open(Buffer.alloc(16)));
}

// Keys from a known secret, so that their public halves and signatures can be compared.
const edwards = crypto.createPrivateKey({
  key: Buffer.concat([Buffer.from('302e020100300506032b657004220420', 'hex'), key]),
  format: 'der',
  type: 'pkcs8',
});
console.log(crypto.createPublicKey(edwards).export({ format: 'jwk' }).x, hex(crypto.sign(null, key, edwards)));
for (const last of [1, 2, 3]) {
  const der = `30310201010420${hex(key.subarray(1))}0${last}a00a06082a8648ce3d030107`;
  const curved = crypto.createPrivateKey({ key: der, encoding: 'hex', format: 'der', type: 'sec1' });
  console.log(crypto.createPublicKey(curved).export({ format: 'pem', type: 'spki' }));
}

for (const [type, options, structure] of [
  ['rsa', { modulusLength: 1024 }, 'pkcs1'],
  ['ec', { namedCurve: 'P-384' }, 'sec1'],
  ['rsa', { modulusLength: 1024 }, 'pkcs8'],
]) {
  const { publicKey, privateKey } = crypto.generateKeyPairSync(type, options);
  const pem = privateKey.export({ type: structure, format: 'pem', cipher: 'aes-128-cbc', passphrase: 'p' });
  const padding = type === 'rsa' ? crypto.constants.RSA_PKCS1_PSS_PADDING : undefined;
  const signature = crypto.createSign('sha256').update(text).sign({ key: pem, passphrase: 'p', padding });
  const jwk = { key: publicKey.export({ format: 'jwk' }), format: 'jwk', padding };
  const again = crypto.createPrivateKey({ key: privateKey.export({ format: 'jwk' }), format: 'jwk' });
  const verifies = (message) => crypto.verify('sha256', Buffer.from(message), jwk, signature);
  console.log(verifies(text), verifies('other'), again.equals(privateKey), publicKey.asymmetricKeyDetails);
}

const streamed = crypto.createHash('sha1').setEncoding('hex').end(text);
streamed.on('data', (digest) => {
  console.log(digest, streamed instanceof require('node:stream').Transform);
  crypto.pbkdf2('a', 'b', 1, 4, 'sha256', (error, derived) => console.log(error, derived));
});
