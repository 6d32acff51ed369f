// Deep data and deep recursion.
let nested = [];
for (let level = 0; level < 1500; level++) nested = level % 2 ? [nested] : { nested };
console.log(JSON.stringify(nested).length, JSON.stringify(nested, (key, value) => value, 0).length);
for (let level = 0; level < 2e5; level++) nested = [nested];
try { JSON.stringify(nested); } catch (error) { console.log(error.name); }

// Every handler on the way up runs.
let open = 0;
function descend() {
  open++;
  try { descend(); } finally { open--; }
}
try { descend(); } catch (error) { console.log(error.name, error.message, open); }

// A stack has the line and column of each await.
const places = (error) => error.stack.split('\n').slice(1).filter((line) => !line.includes('node:')).slice(0, 8).map((line) => line.replace(__filename, 'F').trim());
async function dive(levels) {
  await null;
  if (levels === 0) throw new Error('bottom');
  const below = dive(levels - 1);
  return levels % 2 ? await below : await below.then((value) => value);
}
dive(3000).catch((error) => console.log(places(error)));
