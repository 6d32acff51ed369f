// process.loadEnvFile. A variable that is already set keeps its value.
'use strict';

exports.loadEnvFile = function loadEnvFile(path = undefined) {
  const variables = binding('env').parse(require('fs').readFileSync(path ?? '.env', 'utf8'));
  for (const [name, value] of Object.entries(variables)) process.env[name] ??= value;
};
