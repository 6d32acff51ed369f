// Keys through each of their forms, and what a certificate with unusual names shows.
const crypto = require('crypto');

const CERTIFICATE = `-----BEGIN CERTIFICATE-----
MIICYjCCAgigAwIBAgIB+zAKBggqhkjOPQQDAjA9MRowCQYDVQQDDAIjYTANBgNV
BAoMBsOELCBiIDETMBEGCysGAQQBgjc8AgEDEwJERTEKMAgGA1UEKwwBWDAeFw0y
NjEyMjkxMzE5MDVaFw0yNzAxMjgxMzE5MDVaMD0xGjAJBgNVBAMMAiNhMA0GA1UE
CgwGw4QsIGIgMRMwEQYLKwYBBAGCNzwCAQMTAkRFMQowCAYDVQQrDAFYMFkwEwYH
KoZIzj0CAQYIKoZIzj0DAQcDQgAEf6FEx0M/9qaod0n6hyqslyPeHzx2se4wov7F
ysmVdQzfhO4ZY5SCWBYLB2V8Mnk5IDdJrXT0OEknODyHzwJ0YaOB+DCB9TAdBgNV
HQ4EFgQUFzJ5BTzLLrmGyFGok6vr6NXvUmIwHwYDVR0jBBgwFoAUFzJ5BTzLLrmG
yFGok6vr6NXvUmIwDwYDVR0TAQH/BAUwAwEB/zBfBgNVHREEWDBWoBkGCisGAQQB
gjcUAgOgCwwJbWVAYS50ZXN0oAkGAioDoAMMAXiHEAAAAAAAAAAAAAAAAAAAAAGI
AioDgQhhQGEudGVzdIYOaHR0cDovL2EudGVzdC8wLAYIKwYBBQUHAQEEIDAeMBwG
CCsGAQUFBzABhhBodHRwOi8vby5hLnRlc3QvMBMGA1UdJQQMMAoGCCsGAQUFBwMB
MAoGCCqGSM49BAMCA0gAMEUCIFJ1txbFxA4roYnhQodg7nMTNn2TcO0W3DeHEgoJ
xMWUAiEAgnRPI0ZdksFrifJb2sjKKsrvEO8Qhu++BhhlKU3e5AA=
-----END CERTIFICATE-----`;
const { subject, subjectAltName, infoAccess, serialNumber, keyUsage } = new crypto.X509Certificate(CERTIFICATE);
console.log({ subject, subjectAltName, infoAccess, serialNumber, keyUsage });

const seed = (size) => '07'.repeat(size);
const KEYS = {
  ed25519: `302e020100300506032b657004220420${seed(32)}`,
  x25519: `302e020100300506032b656e04220420${seed(32)}`,
  ed448: `3047020100300506032b6571043b0439${seed(57)}`,
  x448: `3046020100300506032b656f043a0438${seed(56)}`,
  p256: `3041020100301306072a8648ce3d020106082a8648ce3d03010704273025020101042000${seed(31)}`,
};
const keys = Object.values(KEYS).map((key) => crypto.createPrivateKey({ key, encoding: 'hex', format: 'der', type: 'pkcs8' }));
for (const key of keys) {
  const jwk = key.export({ format: 'jwk' });
  const again = crypto.createPrivateKey({ key: jwk, format: 'jwk' });
  console.log(jwk.x, jwk.y, jwk.d, again.equals(key));
  console.log(crypto.createPublicKey(again).export({ type: 'spki', format: 'pem' }));
}
const ec = crypto.createPrivateKey({ key: keys.at(-1).export({ format: 'jwk' }), format: 'jwk' });
for (const type of ['sec1', 'pkcs8']) {
  const pem = ec.export({ type, format: 'pem' });
  const sealed = ec.export({ type, format: 'pem', cipher: 'aes-256-cbc', passphrase: 'pass' });
  const saved = `\ufeff${pem.replaceAll('\n', '\r\n')}-----BEGIN CUT`;
  console.log(pem, [saved, { key: sealed, passphrase: 'pass' }].map((form) => crypto.createPrivateKey(form).equals(ec)));
}
const both = keys[0].export({ type: 'pkcs8', format: 'pem' }) + crypto.createPublicKey(ec).export({ type: 'spki', format: 'pem' });
console.log('the public block wins:', crypto.createPublicKey(both).asymmetricKeyType);

const der = ec.export({ type: 'sec1', format: 'der' });
const isRefused = (size) => {
  try {
    return !crypto.createPrivateKey({ key: der.subarray(0, size), type: 'sec1', format: 'der' });
  } catch (error) {
    return error instanceof Error;
  }
};
console.log('every cut is refused:', [...der.keys()].every(isRefused));
for (const size of [0, 1, 40]) console.log(crypto.scryptSync('', 'salt', size, { N: 16, r: 2, p: 3 }).toString('hex'));

// The last number of the algorithm's id is changed to one that names nothing.
const foreign = crypto.generateKeyPairSync('ed25519').publicKey.export({ type: 'spki', format: 'der' }).fill(0x7f, 8, 9);
try {
  crypto.createPublicKey(`-----BEGIN PUBLIC KEY-----\n${foreign.toString('base64')}\n-----END PUBLIC KEY-----\n`);
} catch (error) {
  console.log('an unknown type:', error.code);
}
