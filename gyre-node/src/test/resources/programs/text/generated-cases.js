// A slice of the generated cases, as one digest for each kind. To see the cases behind a digest
// that differs, run bin/differential NODE 1500 1.
const { createHash } = require('crypto');
const { lines } = require('../../differential/cases');

/** The texts of these differ between the engine's ICU 76 and Node's 78, so only inputs count. */
const BY_ICU_VERSION = [169, 587, 602, 697, 817, 1009, 1204, 1277, 1459];

const digests = {};
for (const line of lines(1, 1500)) {
  const [index, kind] = line.split(' ', 2);
  digests[kind] ??= createHash('sha1');
  digests[kind].update(BY_ICU_VERSION.includes(Number(index)) ? line.split(' => ')[0] : line);
}
for (const [kind, digest] of Object.entries(digests)) console.log(kind, digest.digest('hex'));
