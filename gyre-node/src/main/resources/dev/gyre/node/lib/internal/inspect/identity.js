'use strict';

function isInstance(object, constructor) {
  try {
    return object instanceof constructor;
  } catch {
    return false;
  }
}

function classNameOf(object) {
  for (let link = object; link !== null; link = Object.getPrototypeOf(link)) {
    const constructor = Object.getOwnPropertyDescriptor(link, 'constructor')?.value;
    if (typeof constructor === 'function' && constructor.name && isInstance(object, constructor)) {
      return String(constructor.name);
    }
  }
  return null;
}

/** What an object calls itself: its class, or null if it has none, and its toStringTag. */
module.exports = class Identity {
  constructor(object, printer) {
    this.className = classNameOf(object);
    const prototype = Object.getPrototypeOf(object);
    if (this.className === null && prototype !== null) {
      this.className = `Object <${printer.nameOnly(prototype)}>`;
    }
    const tag = object[Symbol.toStringTag];
    const isAmongKeys = printer.lists(object, Symbol.toStringTag);
    const isNews = typeof tag === 'string' && tag !== this.className && !isAmongKeys;
    this.tag = isNews ? tag : '';
  }

  /** Such as `Foo(2) [bar]`. An object without a prototype goes by its `kind`. */
  title(kind, size = '') {
    const { className, tag } = this;
    const name = className === null ? `[${kind}${size}: null prototype]` : className + size;
    return tag && tag !== (className ?? kind) ? `${name} [${tag}]` : name;
  }

  /** Whether the object is of the class `name` and claims to be nothing else. */
  isJust(name) {
    return this.className === name && this.tag === '';
  }
};
