import { byId } from '../api/schemas.ts';
import { rest, router, viewer } from '../api/trpc.ts';
import { jobSchema } from './view.ts';

export const jobsRouter = router({
  get: viewer
    .meta(rest('GET /jobs/{id}', 'Get one provider call with its evidence'))
    .input(byId)
    .output(jobSchema)
    .query(({ ctx, input }) => ctx.weir.jobs.get(input.id)),
});
