// The warnings that --pending-deprecation adds.
'use strict';

const { warnOnce } = require('internal/warn-once');

const warn = (message, code) => warnOnce(message, 'DeprecationWarning', code);

exports.watchParent = function watchParent(module) {
  let { parent } = module;
  function used(accessor) {
    const [caller] = require('internal/util/call-sites').sitesAbove(accessor, 1);
    if (caller?.getFileName()?.startsWith('node:')) return;
    const remedy = 'Please use require.main to find program entry point instead.';
    warn(`module.parent is deprecated due to accuracy issues. ${remedy}`, 'DEP0144');
  }
  function get() {
    used(get);
    return parent;
  }
  function set(value) {
    used(set);
    parent = value;
  }
  Object.defineProperty(module, 'parent', { get, set });
};

exports.punycodeLoaded = () =>
  warn(
    'The `punycode` module is deprecated. Please use a userland alternative instead.',
    'DEP0040',
  );

exports.watchEnvironment = function watchEnvironment() {
  const { traps } = require('internal/process').environment;
  const { set } = traps;
  traps.set = (target, name, value) => {
    if (!['string', 'number', 'boolean'].includes(typeof value)) {
      warn(
        'Assigning any value other than a string, number, or boolean to a process.env property is ' +
          'deprecated. Please make sure to convert the value to a string before setting process.env with it.',
        'DEP0104',
      );
    }
    return set(target, name, value);
  };
};
