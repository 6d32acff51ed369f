module.exports = () => {
  const { z } = require('zod');
  const schema = z.array(
    z.object({
      id: z.number().int(),
      mail: z.email(),
      tags: z.array(z.string().min(1)),
      kind: z.enum(['a', 'b']),
    }),
  );
  const text = JSON.stringify(
    Array.from({ length: 200 }, (_, id) => ({
      id,
      mail: `u${id}@example.com`,
      tags: ['x', 'y'],
      kind: 'a',
    })),
  );
  return () => JSON.stringify(schema.parse(JSON.parse(text)));
};
