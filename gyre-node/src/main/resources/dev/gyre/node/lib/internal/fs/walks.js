// The requests for cp and glob. Java walks, and stops wherever a program's filter has a say.
'use strict';

const { codedError, describe, invalidArgType } = require('internal/errors');
const { encodeName, toModeFlags, toPath } = require('internal/fs/arguments');
const { sequence } = require('internal/fs/forms');
const { tree, treeRequest: request } = require('internal/fs/tree');
const {
  validateBoolean,
  validateFunction,
  validateObject,
  validateString,
} = require('internal/validate');

/** In the order that the binding takes them. */
const SWITCHES = {
  dereference: false,
  errorOnExist: false,
  force: true,
  preserveTimestamps: false,
  recursive: false,
  verbatimSymlinks: false,
};

exports.cp = function cp(src, dest, given = {}) {
  validateObject(given, 'options');
  const options = { ...SWITCHES, ...given };
  const switches = Object.keys(SWITCHES).map((name) => {
    validateBoolean(options[name], `options.${name}`);
    return options[name];
  });
  const { filter } = options;
  if (filter !== undefined) validateFunction(filter, 'options.filter');
  if (options.dereference && options.verbatimSymlinks) {
    const message =
      'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  const from = toPath(src, 'src');
  const copy = tree.newCopy(
    from,
    toPath(dest, 'dest'),
    ...switches,
    toModeFlags(options.mode),
    filter,
  );
  return sequence(function* (atOnce) {
    for (let pair = yield request('cp', from, copy); pair !== undefined;) {
      const verdict = filter(...pair.map((path) => encodeName(path)));
      if (atOnce && verdict instanceof Promise) {
        const message = `Expected boolean to be returned from the "filter" function but got ${describe(verdict)}.`;
        throw codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
      }
      const accepted = atOnce ? verdict : yield Promise.resolve(verdict);
      pair = yield request('cp', from, copy, Boolean(accepted));
    }
  });
};

exports.glob = function glob(pattern, options = {}) {
  validateObject(options, 'options');
  const { cwd = '.', exclude = [], followSymlinks = false, withFileTypes } = options;
  validateBoolean(followSymlinks ?? false, 'options.followSymlinks');
  const patterns = Array.isArray(pattern) ? pattern : [pattern];
  patterns.forEach((each) => validateString(each, 'patterns'));
  const filtered = typeof exclude === 'function';
  if (!filtered && !(Array.isArray(exclude) && exclude.every((each) => typeof each === 'string'))) {
    throw invalidArgType('options.exclude', 'of type function or string[]', exclude);
  }
  const root = require('path').resolve(toPath(cwd, 'options.cwd'));
  const search = tree.newGlob(
    root,
    patterns.map((each) => each.toWellFormed()),
    filtered ? [] : exclude,
    filtered,
    followSymlinks,
  );
  function shape(path, type) {
    if (!withFileTypes) return encodeName(path);
    return require('internal/fs/dirent').toDirent(path.startsWith('/') ? '/' : root, path, type);
  }
  // Node asks about an entry by its name, or by its path, or both.
  function isExcluded(path, type) {
    const name = require('path').basename(path);
    return exclude(shape(path, type)) || (!withFileTypes && name !== path && exclude(shape(name)));
  }

  return sequence(function* () {
    for (let entry = yield request('glob', root, search); entry !== undefined;) {
      entry = yield request('glob', root, search, !isExcluded(...entry));
    }
    const [paths, types] = tree.globMatches(search);
    return paths.map((path, index) => shape(path, types[index]));
  });
};
