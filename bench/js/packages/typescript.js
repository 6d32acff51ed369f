module.exports = () => {
  const ts = require('typescript'),
    source = require('./source.cjs');
  return () => ts.transpileModule(source, { compilerOptions: { target: 'es2017' } }).outputText;
};
