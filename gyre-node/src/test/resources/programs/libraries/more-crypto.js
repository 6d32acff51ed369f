// Diffie-Hellman, secp256k1, SHAKE, CCM, key wrap and zstd, with fixed inputs.
const crypto = require('crypto');
const zlib = require('zlib');

const bytes = (length) => Buffer.from(Array.from({ length }, (_, at) => at + 1));

const [alice, bob] = [0, 1].map(() => crypto.createDiffieHellman(crypto.getDiffieHellman('modp2').getPrime()));
alice.setPrivateKey(bytes(20));
bob.setPrivateKey(bytes(21));
alice.generateKeys();
console.log(alice.computeSecret(bob.generateKeys()).toString('hex', 0, 16));

const curve = crypto.createECDH('secp256k1');
curve.setPrivateKey(bytes(32));
console.log(curve.getPublicKey('hex', 'compressed'));
const pair = crypto.generateKeyPairSync('ec', { namedCurve: 'secp256k1' });
const signature = crypto.sign('sha256', bytes(3), pair.privateKey);
console.log([3, 4].map((length) => crypto.verify('sha256', bytes(length), pair.publicKey, signature)));

console.log(crypto.createHash('shake256', { outputLength: 9 }).update('abc').digest('hex'));

const sealer = crypto.createCipheriv('aes-128-ccm', bytes(16), bytes(12), { authTagLength: 8 });
sealer.setAAD(bytes(5), { plaintextLength: 7 });
const sealed = Buffer.concat([sealer.update(bytes(7)), sealer.final()]);
console.log(sealed.toString('hex'), sealer.getAuthTag().toString('hex'));
const opener = crypto.createDecipheriv('aes-128-ccm', bytes(16), bytes(12), { authTagLength: 8 });
opener.setAuthTag(bytes(8)).setAAD(bytes(5), { plaintextLength: 7 }).update(sealed);
try {
  opener.final();
} catch (error) {
  console.log(error.message);
}

const wrapper = crypto.createCipheriv('id-aes128-wrap', bytes(16), Buffer.alloc(8, 0xa6));
console.log(Buffer.concat([wrapper.update(bytes(16)), wrapper.final()]).toString('hex'));

const packed = zlib.zstdCompressSync('ab'.repeat(5000));
console.log(packed.length < 100, zlib.zstdDecompressSync(packed).length);
zlib.zstdDecompress(bytes(20), (error) => console.log(error.code));
