// A string that would pass the limit is refused, whoever makes it.
'use strict';

const { MAX_STRING_LENGTH } = require('buffer').constants;

function attempt(make) {
  try {
    console.log(make().length);
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

console.log(MAX_STRING_LENGTH);
attempt(() => 'a'.repeat(MAX_STRING_LENGTH + 1));
attempt(() => Buffer.alloc(MAX_STRING_LENGTH / 2 + 1).toString('hex'));
