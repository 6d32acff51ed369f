// The functions that exist in all three forms, each with what makes its request.
'use strict';

const requests = require('internal/fs/requests');

const ON_CONTENTS = 'access appendFile lstat open readFile realpath stat truncate writeFile';
const ON_TREE =
  'chmod chown copyFile cp glob lchown link lutimes mkdir mkdtemp opendir readdir readlink rename ' +
  'rm rmdir statfs symlink unlink utimes';

for (const name of ON_CONTENTS.split(' ')) exports[name] = requests[name];
for (const name of ON_TREE.split(' ')) {
  exports[name] = (...args) => require('internal/fs/tree-requests')[name](...args);
}
