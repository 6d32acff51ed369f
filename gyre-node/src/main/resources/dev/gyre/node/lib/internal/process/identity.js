// The process's user and groups.
'use strict';

const { codedError, invalidArgType } = require('internal/errors');
const { validateInteger } = require('internal/validate');

const native = binding('system');

const LOOK_UP = { User: (name) => native.userByName(name)?.uid, Group: native.groupId };

function validateId(id, name) {
  if (typeof id === 'number') validateInteger(id, name, 0, 2 ** 32 - 1);
  else if (typeof id !== 'string') throw invalidArgType(name, 'one of type number or string', id);
}

function known(found, kind, id) {
  if (found !== undefined) return found;
  throw codedError(Error, 'ERR_UNKNOWN_CREDENTIAL', `${kind} identifier does not exist: ${id}`);
}

function numberOf(kind, id, name) {
  validateId(id, name);
  return typeof id === 'number' ? id : known(LOOK_UP[kind](id), kind, id);
}

function change(syscall, action) {
  try {
    action();
  } catch (error) {
    if (error.errno) {
      const text = require('util').getSystemErrorMessage(error.errno);
      error.message = `${error.code}, ${text[0].toUpperCase()}${text.slice(1)}`;
      error.syscall = syscall;
    }
    throw error;
  }
}

for (const [name, kind, field, column] of [
  ['uid', 'User', 'Uid', 0],
  ['euid', 'User', 'Uid', 1],
  ['gid', 'Group', 'Gid', 0],
  ['egid', 'Group', 'Gid', 1],
]) {
  exports[`get${name}`] = () => native.status(field)[column];
  exports[`set${name}`] = (id) => {
    const number = numberOf(kind, id, 'id');
    change(`set${name}`, () => native.setIdentity(name.toUpperCase(), number));
  };
}

exports.getgroups = () => [...new Set([...native.status('Groups'), exports.getegid()])];

exports.setgroups = function setgroups(groups) {
  if (!Array.isArray(groups)) throw invalidArgType('groups', 'an instance of Array', groups);
  const numbers = groups.map((group, index) => numberOf('Group', group, `groups[${index}]`));
  change('setgroups', () => native.setGroups(numbers.map(String)));
};

exports.initgroups = function initgroups(user, extraGroup) {
  validateId(user, 'user');
  const group = numberOf('Group', extraGroup, 'extraGroup');
  const name =
    typeof user === 'string' ? user : known(native.userById(user), 'User', user).username;
  change('initgroups', () => native.initGroups(name, group));
};
