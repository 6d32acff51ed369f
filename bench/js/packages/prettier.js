module.exports = async () => {
  const { format } = await import('prettier'),
    source = require('./source.cjs');
  return () => format(source, { parser: 'typescript' });
};
