// A change of prototype that keeps coming takes a path of its own, and must do the same.
const assert = require('assert');

const tag = Symbol('tag');
class Before {
  #secret;
  constructor(value) {
    this.#secret = value;
    this.count = 1;
    this.value = value;
    this[tag] = value;
    Object.defineProperty(this, 'fixed', { value });
    Object.defineProperty(this, 'computed', { get: () => value, enumerable: true });
    this[0] = value;
  }
  static secretOf = (object) => object.#secret;
  kind() {
    return 'before';
  }
}
const after = { kind: () => 'after' };
const kindOf = (object) => object.kind();

const values = [1, 1.5, 'text', null, {}, true, 2n];
for (let round = 0; round < 7000; round++) {
  const value = values[Math.floor(round / 1000)];
  const object = new Before(value);
  const properties = Object.getOwnPropertyDescriptors(object);
  const keys = Reflect.ownKeys(object);
  assert(kindOf(object) === 'before');
  assert(Object.setPrototypeOf(object, after) === object);
  assert(kindOf(object) === 'after' && Object.getPrototypeOf(object) === after);
  assert(Before.secretOf(object) === value);
  if (round % 100 === 99) {
    assert.deepStrictEqual(Reflect.ownKeys(object), keys);
    assert.deepStrictEqual(Object.getOwnPropertyDescriptors(object), properties);
  }
}
console.log('properties are kept');

const origin = { place: 'the old prototype' };
const target = { place: 'the new prototype' };
const plain = () => Object.create(origin);
for (let round = 0; round < 1000; round++) Object.setPrototypeOf(plain(), target);

const parent = plain();
const child = Object.create(parent);
const inherited = () => child.place;
for (let round = 0; round < 1000; round++) inherited();
Object.setPrototypeOf(parent, target);
console.log('a child sees', inherited());

const ancestor = plain();
Object.setPrototypeOf(target, ancestor);
assert.throws(() => Object.setPrototypeOf(ancestor, target), TypeError);
assert.throws(() => Object.setPrototypeOf(Object.preventExtensions(plain()), target), TypeError);
console.log('a cycle and a closed object are refused');
