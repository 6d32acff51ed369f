'use strict';

const { defineInterface, invalidThis } = require('internal/webidl');

/** The constants for the codes 1 to 25, each with the name of its errors if it still has any. */
const LEGACY = `INDEX_SIZE:IndexSize DOMSTRING_SIZE HIERARCHY_REQUEST:HierarchyRequest
  WRONG_DOCUMENT:WrongDocument INVALID_CHARACTER:InvalidCharacter NO_DATA_ALLOWED
  NO_MODIFICATION_ALLOWED:NoModificationAllowed NOT_FOUND:NotFound NOT_SUPPORTED:NotSupported
  INUSE_ATTRIBUTE:InUseAttribute INVALID_STATE:InvalidState SYNTAX:Syntax
  INVALID_MODIFICATION:InvalidModification NAMESPACE:Namespace INVALID_ACCESS:InvalidAccess
  VALIDATION TYPE_MISMATCH:TypeMismatch SECURITY:Security NETWORK:Network ABORT:Abort
  URL_MISMATCH:URLMismatch QUOTA_EXCEEDED:QuotaExceeded TIMEOUT:Timeout
  INVALID_NODE_TYPE:InvalidNodeType DATA_CLONE:DataClone`;

const codes = new Map();

class DOMException extends Error {
  #name;
  #message;

  constructor(message = '', options = 'Error') {
    const isNamed = typeof options !== 'object' || options === null;
    super(undefined, isNamed ? undefined : options);
    this.#message = `${message}`;
    this.#name = `${isNamed ? options : (options.name ?? 'Error')}`;
    Error.captureStackTrace(this, new.target);
  }

  get name() {
    return DOMException.#checked(this).#name;
  }

  get message() {
    return DOMException.#checked(this).#message;
  }

  get code() {
    return codes.get(DOMException.#checked(this).#name) ?? 0;
  }

  [Symbol.for('gyre.clone')]() {
    return ['DOMException', this.#message, this.#name, this.stack];
  }

  static #checked(value) {
    if (#name in Object(value)) return value;
    throw invalidThis('DOMException');
  }
}

defineInterface(DOMException);

LEGACY.split(' ')
  .filter(Boolean)
  .forEach((entry, index) => {
    const [constant, name] = entry.trim().split(':');
    const descriptor = { value: index + 1, enumerable: true };
    if (name) codes.set(`${name}Error`, index + 1);
    Object.defineProperty(DOMException, `${constant}_ERR`, descriptor);
    Object.defineProperty(DOMException.prototype, `${constant}_ERR`, descriptor);
  });

module.exports = DOMException;
