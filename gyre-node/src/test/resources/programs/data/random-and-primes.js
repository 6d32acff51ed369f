// Random values keep to their ranges, and primes to what was asked for.
const crypto = require('crypto');
const { promisify } = require('util');

const code = (action) => {
  try {
    return action();
  } catch (error) {
    return error.code;
  }
};

async function main() {
  const drawn = new Set(Array.from({ length: 2000 }, () => crypto.randomInt(-2, 3)));
  console.log([...drawn].sort((a, b) => a - b), await promisify(crypto.randomInt)(1));
  console.log([[0], [3, 3], [0, 2 ** 48 + 1], [0.5]].map((it) => code(() => crypto.randomInt(...it))));
  const isZero = (bytes) => bytes.every((byte) => byte === 0);
  for (const fill of [crypto.randomFillSync, promisify(crypto.randomFill)]) {
    const bytes = await fill(Buffer.alloc(64), 16, 32);
    console.log([0, 16, 32, 48].map((at) => isZero(bytes.subarray(at, at + 16))));
  }
  const words = crypto.randomFillSync(new Uint32Array(16), 8);
  console.log(isZero(words.subarray(0, 8)), isZero(words.subarray(8)));
  console.log(code(() => crypto.randomFillSync(words, 17)), code(() => crypto.randomBytes(-1)));
  console.log((await promisify(crypto.randomBytes)(70_000)).length);

  const plain = crypto.generatePrimeSync(64, { bigint: true });
  const safe = await promisify(crypto.generatePrime)(32, { bigint: true, safe: true });
  const placed = crypto.generatePrimeSync(32, { bigint: true, add: 12n, rem: 11n });
  console.log(plain.toString(2).length, crypto.checkPrimeSync((safe - 1n) / 2n), placed % 12n);
  console.log(crypto.generatePrimeSync(24).byteLength, await promisify(crypto.checkPrime)(561n));
  console.log([0n, 1n, 2n, 2n ** 61n - 1n, Buffer.of(1, 1)].map((it) => crypto.checkPrimeSync(it)));
  console.log(code(() => crypto.checkPrimeSync(-1n)), code(() => crypto.generatePrimeSync(0)));
}

main();
