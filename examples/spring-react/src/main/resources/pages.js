'use strict';

const { createElement: h } = require('react');
const { renderToString } = require('react-dom/server');

const Product = ({ name, price_in_cents: cents }) =>
  h('li', null, h('b', null, name), ` costs ${(cents / 100).toFixed(2)}`);

const List = ({ title, products }) =>
  h(
    'main',
    null,
    h('h1', null, title),
    h('ul', null, ...products.map((product) => h(Product, product))),
  );

exports.list = (title, products) =>
  `<!doctype html>${renderToString(h(List, { title, products }))}`;

/** What a package with a bug might do. */
const FAULTS = {
  loop() {
    for (;;);
  },
  recursion: () => 1 + FAULTS.recursion(),
  memory() {
    for (const kept = []; ;) kept.push(new Array(100_000).fill(0.5));
  },
};

exports.fail = (how) => FAULTS[how]();
