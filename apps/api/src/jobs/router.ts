import { byId } from '../api/schemas.ts';
import { rest, router, viewer } from '../api/trpc.ts';
import { jobQuerySchema, listJobs } from './list.ts';
import { jobPageSchema, jobSchema } from './view.ts';

export const jobsRouter = router({
  list: viewer
    .meta(rest('GET /jobs', 'List provider calls without their evidence, newest first'))
    .input(jobQuerySchema)
    .output(jobPageSchema)
    .query(({ ctx, input }) => listJobs(ctx.weir.store, input)),

  get: viewer
    .meta(rest('GET /jobs/{id}', 'Get one provider call with its evidence'))
    .input(byId)
    .output(jobSchema)
    .query(({ ctx, input }) => ctx.weir.jobs.get(input.id)),
});
