// A pipeline into a stream that has gone is refused at once, where it would never settle.
'use strict';
const { PassThrough, Readable, pipeline, promises } = require('stream');

const open = () => new PassThrough();
const gone = () => open().destroy();
const show = (label) => (error) => console.log(label, error?.name, error?.code, error?.message);

function attempt(label, ...stages) {
  try {
    pipeline(...stages, () => {});
    console.log(label, 'accepted');
  } catch (error) {
    show(label)(error);
  }
}

attempt('last', Readable.from('a'), gone());
attempt('middle', Readable.from('a'), gone(), open());
attempt('in an array', [Readable.from('a'), gone()]);
attempt('first', gone(), open());
attempt('after an iterable', ['a'], gone());
promises.pipeline(Readable.from('a'), gone()).catch(show('promise'));
