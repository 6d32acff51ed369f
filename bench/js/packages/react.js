module.exports = () => {
  process.env.NODE_ENV = 'production';
  const { createElement: h } = require('react'),
    { renderToString } = require('react-dom/server');
  const Row = ({ n }) =>
    h(
      'tr',
      { className: n % 2 ? 'odd' : 'even' },
      h('td', null, n),
      h('td', { style: { width: n } }, `<item ${n}>`),
      h('td', null, h('a', { href: `/items/${n}` }, 'open')),
    );
  return () =>
    renderToString(
      h(
        'table',
        null,
        h(
          'tbody',
          null,
          Array.from({ length: 200 }, (_, n) => h(Row, { key: n, n })),
        ),
      ),
    );
};
