'use strict';

const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { sourceType: 'commonjs', globals: globals.node },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': 'error',
      // Built-ins define what Node's globals of the same name refer to.
      'no-redeclare': ['error', { builtinGlobals: false }],
    },
  },
  {
    files: ['gyre-node/src/main/resources/**'],
    languageOptions: { globals: { binding: 'readonly' } },
  },
  {
    files: ['gyre-trace/src/main/resources/**'],
    languageOptions: { sourceType: 'module', globals: globals.browser },
  },
  {
    files: ['**/lib/internal/bootstrap.js'],
    languageOptions: {
      globals: Object.fromEntries(
        ['loadBinding', 'execPath', 'execArgv', 'args', 'env'].map((name) => [name, 'readonly']),
      ),
    },
  },
];
