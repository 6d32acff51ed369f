process.on('uncaughtException', () => { console.log('handler'); throw new Error('again'); });
process.on('exit', () => console.log('exit'));
setImmediate(() => { throw new Error('first'); });
