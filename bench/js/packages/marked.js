module.exports = async () => {
  const { marked } = await import('marked');
  const read = (name) =>
    require('node:fs').readFileSync(`${__dirname}/node_modules/${name}`, 'utf8').slice(0, 12_000);
  const text = read('prettier/THIRD-PARTY-NOTICES.md') + read('zod/README.md');
  return () => marked.parse(text);
};
