const os = require('node:os');

console.log(navigator.userAgent, navigator instanceof Navigator);
console.log(navigator.hardwareConcurrency === os.availableParallelism());
console.log(navigator.platform === `Linux ${os.machine()}`);
console.log(navigator.languages.length, new Intl.Locale(navigator.language).language.length >= 2);
