// crypto.subtle. Results from fixed keys are printed; random ones are checked against node:crypto.
const nodeCrypto = require('node:crypto');
const util = require('node:util');
const { Worker } = require('node:worker_threads');

const { subtle } = crypto;
const bytes = (count, first = 1) => Uint8Array.from({ length: count }, (_, at) => first + at);
const hex = (memory) => Buffer.from(memory).toString('hex');
const message = Buffer.from('a message that is longer than two blocks');
const outcome = (promise) => promise.then(() => 'accepted', (error) => error.name);
const sorted = (jwk) => Object.keys(jwk).sort().join();
const flipped = (memory) => Buffer.from(memory.slice(0)).map((byte, at) => (at ? byte : byte ^ 1));
const secret = (algorithm, usages, size = 16) =>
  subtle.importKey('raw', bytes(size), algorithm, !/KDF/.test(algorithm), usages);

async function aes() {
  for (const [algorithm, size] of [
    [{ name: 'aes-cbc', iv: bytes(16) }, 16],
    [{ name: 'AES-CTR', counter: bytes(16), length: 64 }, 24],
    [{ name: 'AES-CTR', counter: bytes(16, 240), length: 2 }, 32],
    [{ name: 'AES-CTR', counter: new Uint8Array(16).fill(255), length: 128 }, 32],
    [{ name: 'AES-GCM', iv: bytes(12) }, 32],
    [{ name: 'AES-GCM', iv: bytes(60), additionalData: bytes(5), tagLength: 32 }, 16],
  ]) {
    const key = await secret(algorithm.name, ['encrypt', 'decrypt'], size);
    const sealed = await subtle.encrypt(algorithm, key, message);
    const empty = await subtle.encrypt(algorithm, key, bytes(0));
    console.log(key.algorithm, hex(sealed), hex(empty), (await subtle.exportKey('jwk', key)).alg);
    console.log(
      message.equals(new Uint8Array(await subtle.decrypt(algorithm, key, sealed))),
      (await subtle.decrypt(algorithm, key, empty)).byteLength,
      await outcome(subtle.decrypt(algorithm, key, flipped(sealed))),
      await outcome(subtle.decrypt(algorithm, key, bytes(3))),
    );
  }
}

async function hmacAndDerivation() {
  for (const hash of ['SHA-1', 'sha-256', { name: 'SHA-384' }, 'SHA-512']) {
    const key = await secret({ name: 'HMAC', hash }, ['sign', 'verify']);
    const mac = await subtle.sign('HMAC', key, message);
    const verify = (claimed) => subtle.verify('HMAC', key, claimed, message);
    console.log(hex(mac), await verify(mac), await verify(flipped(mac)), await verify(bytes(0)));
    const made = await subtle.generateKey({ name: 'HMAC', hash }, true, ['sign']);
    console.log(made.algorithm.length, made.algorithm.hash, (await subtle.exportKey('jwk', key)).alg);
    for (const algorithm of [
      { name: 'PBKDF2', hash, salt: bytes(8), iterations: 3 },
      { name: 'HKDF', hash, salt: bytes(0), info: bytes(2) },
    ]) {
      const base = await secret(algorithm.name, ['deriveBits', 'deriveKey']);
      const wanted = { name: 'AES-GCM', length: 128 };
      const derived = await subtle.deriveKey(algorithm, base, wanted, true, ['encrypt']);
      console.log(hex(await subtle.deriveBits(algorithm, base, 64)), hex(await subtle.exportKey('raw', derived)));
    }
  }
}

async function throughEachFormat(key, algorithm) {
  const formats = key.type === 'private' ? ['pkcs8'] : ['spki', ...(key.algorithm.hash ? [] : ['raw'])];
  for (const format of [...formats, 'jwk']) {
    key = await subtle.importKey(format, await subtle.exportKey(format, key), algorithm, true, key.usages);
  }
  const jwk = await subtle.exportKey('jwk', key);
  console.log(key.type, key.usages, sorted(jwk), jwk.alg);
  return key;
}

async function pairOf(algorithm, usages) {
  const pair = await subtle.generateKey(algorithm, true, usages);
  const privateKey = await throughEachFormat(pair.privateKey, algorithm);
  console.log(Object.fromEntries(Object.entries(privateKey.algorithm).sort()));
  return { privateKey, publicKey: await throughEachFormat(pair.publicKey, algorithm) };
}

const rsa = { modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1), hash: 'SHA-256' };

async function signatures() {
  for (const [algorithm, digest, options] of [
    [{ name: 'RSASSA-PKCS1-v1_5', ...rsa }, 'sha256'],
    [{ name: 'RSA-PSS', ...rsa, saltLength: 20 }, 'sha256', { padding: 6, saltLength: 20 }],
    [{ name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-384' }, 'sha384', { dsaEncoding: 'ieee-p1363' }],
    [{ name: 'ECDSA', namedCurve: 'P-521', hash: 'SHA-512' }, 'sha512', { dsaEncoding: 'ieee-p1363' }],
    [{ name: 'Ed25519' }, null],
  ]) {
    const { privateKey, publicKey } = await pairOf(algorithm, ['sign', 'verify']);
    const signature = await subtle.sign(algorithm, privateKey, message);
    const verify = (claimed) => subtle.verify(algorithm, publicKey, claimed, message);
    const key = { key: nodeCrypto.KeyObject.from(publicKey), ...options };
    console.log(signature.byteLength, nodeCrypto.verify(digest, message, key, Buffer.from(signature)));
    console.log(await verify(signature), await verify(flipped(signature)), await verify(bytes(0)));
    console.log(await verify(new Uint8Array(signature.byteLength)));
  }
}

async function oddSignatures() {
  const algorithm = { name: 'ECDSA', namedCurve: 'P-521', hash: 'SHA-512' };
  const { privateKey, publicKey } = await subtle.generateKey(algorithm, true, ['sign', 'verify']);
  let signature;
  do signature = new Uint8Array(await subtle.sign(algorithm, privateKey, message));
  while (signature[0] !== 0 || signature[66] !== 0);
  const shortened = signature.filter((_, at) => at % 66 !== 0);
  console.log(await subtle.verify(algorithm, publicKey, shortened, message));
  const noPoint = await subtle.importKey('raw', bytes(32).fill(2), 'Ed25519', true, ['verify']);
  console.log(await subtle.verify('Ed25519', noPoint, bytes(64), message));
}

async function agreement() {
  for (const algorithm of [{ name: 'ECDH', namedCurve: 'P-384' }, { name: 'X25519' }]) {
    const one = await pairOf(algorithm, ['deriveBits']);
    const other = await subtle.generateKey(algorithm, false, ['deriveBits']);
    const agree = (own, peer, length) =>
      subtle.deriveBits({ ...algorithm, public: peer.publicKey }, own.privateKey, length);
    const whole = Buffer.from(await agree(one, other));
    const part = Buffer.from(await agree(other, one, 11));
    console.log(whole.length, part.readUint16BE() === (whole.readUint16BE() & 0xffe0));
    console.log(other.publicKey.extractable, await outcome(agree(one, other, 1024)));
  }
}

async function wrapping() {
  const key = await secret('AES-CBC', ['encrypt']);
  const wrapper = await secret('AES-KW', ['wrapKey', 'unwrapKey'], 32);
  const oaep = { name: 'RSA-OAEP', ...rsa, label: bytes(3) };
  const { publicKey, privateKey } = await pairOf(oaep, ['wrapKey', 'unwrapKey']);
  console.log(hex(await subtle.wrapKey('raw', key, wrapper, 'AES-KW')));
  for (const [format, algorithm, sealer, opener] of [
    ['raw', 'AES-KW', wrapper, wrapper],
    ['jwk', 'AES-KW', wrapper, wrapper],
    ['raw', oaep, publicKey, privateKey],
  ]) {
    const wrapped = await subtle.wrapKey(format, key, sealer, algorithm);
    const unwrap = (it) => subtle.unwrapKey(format, it, opener, algorithm, 'AES-CBC', true, ['encrypt']);
    console.log(util.isDeepStrictEqual(await unwrap(wrapped), key), await outcome(unwrap(flipped(wrapped))));
  }
}

async function refusals() {
  const gcm = { name: 'AES-GCM', iv: bytes(12) };
  const key = await subtle.importKey('raw', bytes(16), gcm, false, ['encrypt']);
  const counting = await secret('AES-CTR', ['encrypt']);
  const password = await secret('PBKDF2', ['deriveBits']);
  const pbkdf2 = { name: 'PBKDF2', hash: 'SHA-1', salt: bytes(1), iterations: 1 };
  const p256 = { name: 'ECDSA', namedCurve: 'P-256' };
  const pair = await subtle.generateKey(p256, true, ['sign', 'verify']);
  const [spki, pkcs8, point] = await Promise.all([
    subtle.exportKey('spki', pair.publicKey),
    subtle.exportKey('pkcs8', pair.privateKey),
    subtle.exportKey('jwk', pair.publicKey),
  ]);
  const jwk = (members) =>
    subtle.importKey('jwk', { kty: 'oct', k: 'A'.repeat(22), ...members }, gcm, true, ['encrypt']);
  const whole = await subtle.exportKey('jwk', pair.privateKey);
  const sec1 = nodeCrypto.KeyObject.from(pair.privateKey).export({ format: 'der', type: 'sec1' });
  const respelled = (text) => Buffer.from([0, ...Buffer.from(text, 'base64url')]).toString('base64');
  console.log(pkcs8.byteLength);
  key.usages.push('decrypt');
  for (const attempt of [
    () => subtle.digest('MD5', message),
    () => subtle.digest('SHA-256', 'text'),
    () => subtle.digest('SHA-256', new Uint8Array(new SharedArrayBuffer(1))),
    () => subtle.decrypt(gcm, key, message),
    () => subtle.encrypt({ name: 'AES-CBC', iv: bytes(16) }, key, message),
    () => subtle.encrypt('AES-GCM', key, message),
    () => subtle.encrypt({ ...gcm, tagLength: 8 }, key, message),
    () => subtle.encrypt({ ...gcm, iv: bytes(0) }, key, message),
    () => subtle.encrypt(gcm, {}, message),
    () => subtle.encrypt({ name: 'AES-CTR', counter: bytes(16), length: 1 }, counting, message),
    () => subtle.sign('AES-GCM', key, message),
    () => subtle.exportKey('raw', key),
    () => subtle.exportKey('pem', counting),
    () => secret('AES-GCM', ['encrypt'], 15),
    () => secret('AES-GCM', ['sign']),
    () => secret('AES-GCM', ['fly']),
    () => secret('AES-GCM', []),
    () => secret({ name: 'HMAC', hash: 'SHA-1' }, ['sign'], 0),
    () => subtle.importKey('raw', bytes(1), 'HKDF', true, ['deriveBits']),
    () => subtle.deriveBits(pbkdf2, password, 7),
    () => subtle.deriveBits(pbkdf2, password),
    () => subtle.deriveBits({ ...pbkdf2, iterations: 0 }, password, 8),
    () => subtle.generateKey({ name: 'AES-GCM', length: 100 }, true, ['encrypt']),
    () => subtle.generateKey({ ...p256, namedCurve: 'P-1' }, true, ['sign']),
    () => subtle.generateKey(p256, true, ['verify']),
    () => subtle.importKey('raw', Uint8Array.of(4, ...bytes(64)), p256, true, []),
    () => subtle.importKey('raw', bytes(31), 'Ed25519', true, []),
    () => subtle.importKey('raw', bytes(31), 'X25519', true, []),
    () => subtle.importKey('spki', spki, { ...p256, namedCurve: 'P-384' }, true, []),
    () => subtle.importKey('spki', spki, 'Ed25519', true, []),
    () => subtle.importKey('spki', spki, p256, true, ['sign']),
    () => subtle.importKey('spki', bytes(9), p256, true, []),
    () => subtle.importKey('pkcs8', spki, p256, true, ['sign']),
    () => subtle.importKey('spki', pkcs8, p256, true, []),
    () => subtle.importKey('jwk', { ...point, y: point.x }, p256, true, []),
    () => subtle.importKey('jwk', { ...point, alg: 'ES384' }, p256, true, []),
    () => subtle.importKey('jwk', { ...point, alg: 'ES256' }, p256, true, []),
    () => jwk({ alg: 'A128GCM', use: 'enc', key_ops: ['encrypt'] }),
    () => jwk({ alg: 'A256GCM' }),
    () => jwk({ use: 'sig' }),
    () => jwk({ key_ops: ['decrypt'] }),
    () => jwk({ ext: false }),
    () => jwk({ kty: 'RSA' }),
    ...[11, 12, 128, 129].map((size) => () => subtle.encrypt({ ...gcm, iv: bytes(size), tagLength: '128' }, key, message)),
    () => subtle.exportKey('spki', pair.privateKey),
    () => subtle.exportKey('raw', pair.privateKey),
    () => subtle.importKey('raw', bytes(0), 'Ed25519', true, []),
    () => subtle.importKey('pkcs8', sec1, p256, true, ['sign']),
    () => subtle.importKey('jwk', { ...whole, y: whole.x }, p256, true, ['sign']),
    () => subtle.importKey('jwk', { ...whole, x: respelled(whole.x), y: respelled(whole.y) }, p256, true, ['sign']),
  ]) {
    console.log(await outcome(attempt()), `${attempt}`.slice(6));
  }
}

async function keys() {
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  const key = nodeCrypto.createSecretKey(bytes(4)).toCryptoKey(algorithm, true, ['sign']);
  console.log(key instanceof CryptoKey, util.types.isCryptoKey(key), util.types.isKeyObject(key), `${key}`);
  console.log(nodeCrypto.createHmac('sha256', key).update(message).digest('hex'));
  console.log(util.isDeepStrictEqual(key, await secret(algorithm, ['sign'], 5)));
  console.log(subtle === nodeCrypto.subtle, subtle instanceof SubtleCrypto, crypto instanceof Crypto);

  const data = Buffer.from(message);
  const signing = subtle.sign('HMAC', key, data);
  data.fill(0);
  console.log(hex(await signing));

  const request = { name: 'HMAC', hash: { name: 'SHA-256' } };
  const usages = ['verify', 'sign'];
  const making = subtle.generateKey(request, true, usages);
  request.hash.name = 'SHA-1';
  usages.pop();
  console.log((await making).algorithm.hash, (await making).usages);

  const { privateKey, publicKey } = await subtle.generateKey('Ed25519', false, ['sign', 'verify']);
  const code = `const { parentPort, workerData: [key, data] } = require('node:worker_threads');
    crypto.subtle.sign('Ed25519', key, data).then((it) => parentPort.postMessage([it, key.extractable]));`;
  const worker = new Worker(code, { eval: true, workerData: [privateKey, message] });
  const [[signature, extractable]] = await require('node:events').once(worker, 'message');
  console.log(await subtle.verify('Ed25519', structuredClone(publicKey), signature, message), extractable);
}

function ecdh() {
  const code = (attempt) => {
    try {
      return attempt();
    } catch (error) {
      return error.code;
    }
  };
  for (const curve of ['prime256v1', 'secp384r1', 'secp521r1']) {
    const [one, other, fresh] = [1, 2, 3].map(() => nodeCrypto.createECDH(curve));
    one.setPrivateKey(bytes(9, 0));
    other.setPrivateKey('0b', 'hex');
    const short = other.getPublicKey('base64', 'compressed');
    console.log(one.getPrivateKey('hex'), one.getPublicKey('hex', 'compressed'), short);
    console.log(one.computeSecret(short, 'base64', 'hex'));
    console.log(nodeCrypto.ECDH.convertKey(short, curve, 'base64').equals(other.getPublicKey()));
    console.log(one.computeSecret(fresh.generateKeys()).equals(fresh.computeSecret(one.getPublicKey())));
    console.log(code(() => one.computeSecret(one.getPublicKey().fill(1, 1, 5))), code(() => one.setPrivateKey(bytes(1, 0))));
  }
  console.log(code(() => nodeCrypto.createECDH('round')));
}

(async () => {
  for (const part of [aes, hmacAndDerivation, signatures, oddSignatures, agreement, wrapping, refusals, keys, ecdh]) {
    console.log(`# ${part.name}`);
    await part();
  }
})();
