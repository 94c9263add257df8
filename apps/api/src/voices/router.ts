import { voiceValueSchema } from '@weir/core';
import { z } from 'zod';
import { rest, router, viewer } from '../api/trpc.ts';

export const voicesRouter = router({
  list: viewer
    .meta(rest('GET /voices', 'List the voices that runs have created'))
    .input(z.object({}).optional())
    .output(z.object({ voices: z.array(voiceValueSchema) }))
    .query(async ({ ctx }) => ({ voices: await ctx.weir.voices.list() })),
});
