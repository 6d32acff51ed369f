// The old, flat collection of what is now in the constants of os, fs and crypto.
'use strict';

const { dlopen, errno, priority, signals } = require('os').constants;

module.exports = Object.freeze({
  ...dlopen,
  ...errno,
  ...priority,
  ...signals,
  ...require('fs').constants,
  ...require('internal/crypto/constants'),
});
