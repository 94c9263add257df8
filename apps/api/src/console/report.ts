import { Readable } from 'node:stream';
import { outputsOf } from '@weir/core';
import contentDisposition from 'content-disposition';
import { asc, eq } from 'drizzle-orm';
import type { FastifyInstance } from 'fastify';
import { byId } from '../api/schemas.ts';
import { jobSchema } from '../jobs/view.ts';
import { summarize } from '../runs/record.ts';
import { runSummarySchema } from '../runs/view.ts';
import type { Weir } from '../weir.ts';

const DRY_RUN_NOTE = 'This is a dry run. No model was called: the outputs of AI nodes are placeholders.';

/** A JSON array, an item to a line, that is never in memory as a whole. */
async function* jsonArray(items: AsyncIterable<unknown>): AsyncIterable<string> {
  let separator = '';
  yield '[';
  for await (const item of items) {
    yield `${separator}\n    ${JSON.stringify(item)}`;
    separator = ',';
  }
  yield '\n  ]';
}

/** A run as one JSON document: first what a person looks for, then the evidence that it rests on. */
async function reportOf({ runs, history, jobs, store }: Weir, id: string): Promise<AsyncIterable<string>> {
  const { run, state } = await runs.replay(id);
  const head = {
    ...(run.record.dryRun && { note: DRY_RUN_NOTE }),
    run: runSummarySchema.parse({ ...run.record, ...(state.seq > 0 && summarize(state)) }),
    inputs: state.inputs,
    outputs: outputsOf(state),
    nodes: Object.fromEntries(
      state.nodes.map(({ node, status, startedAt, endedAt, error, reason, reused, decidedBy }) => [
        node.id,
        { status, startedAt, endedAt, error, reason, reused, decidedBy },
      ]),
    ),
    ...run.setup,
    workflow: run.definition.plan.workflow,
  };
  const stored = new Set<string>();

  async function* events(): AsyncIterable<unknown> {
    for (let after = 0; after < state.seq; ) {
      const page = (await history.events(id, after)).filter(({ seq }) => seq <= state.seq);
      if (page.length === 0) throw new Error(`The run ${id} was deleted while its report was written.`);
      for (const event of page) {
        if ('stored' in event) for (const { sha256 } of Object.values(event.stored ?? {})) stored.add(sha256);
        yield event;
      }
      after += page.length;
    }
  }
  async function* values(): AsyncIterable<unknown> {
    for (const sha256 of stored) yield { sha256, value: await history.value(id, sha256) };
  }
  async function* calls(): AsyncIterable<unknown> {
    const { jobs: table } = store.tables;
    const made = await store.db.select({ id: table.id }).from(table).where(eq(table.runId, id)).orderBy(asc(table.id));
    for (const job of made) yield jobSchema.parse(await jobs.get(job.id));
  }

  return (async function* document() {
    yield JSON.stringify(head, null, 2).replace(/\n}$/, '');
    for (const [name, items] of Object.entries({ events, values, jobs: calls })) {
      yield `,\n  "${name}": `;
      yield* jsonArray(items());
    }
    yield '\n}\n';
  })();
}

export async function reportRoute(app: FastifyInstance, weir: Weir): Promise<void> {
  app.get('/api/v1/runs/:id/report', { config: { role: 'viewer' } }, async ({ params }, reply) => {
    const { id, dryRun } = await weir.history.record(byId.parse(params).id);
    const report = await reportOf(weir, id);
    return reply
      .type('application/json; charset=utf-8')
      .header('content-disposition', contentDisposition(`${dryRun ? 'dry-run' : 'run'}-${id}.json`))
      .send(Readable.from(report, { objectMode: false }));
  });
}
