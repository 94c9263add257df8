import { KINDS } from '@weir/core';
import { flow, node } from '@weir/core/testing';
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { listExamples } from '../workflows/examples.ts';
import { workflowJsonSchema } from './workflow-json-schema.ts';

describe("the workflow file's JSON Schema", () => {
  const fits = new Ajv({ strictTypes: false }).compile(workflowJsonSchema());

  it('is the one that is shipped (`npx vitest run workflow-json-schema -u` rewrites that)', async () => {
    await expect(`${JSON.stringify(workflowJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
      '../../../../docs/workflow.schema.json',
    );
  });

  it('takes every example', async () => {
    for (const { id, workflow } of await listExamples()) expect(fits(workflow) || fits.errors, id).toBe(true);
  });

  it.each(KINDS)('knows the settings of %s', (kind) => {
    expect([fits(flow({ a: node(kind) })), fits(flow({ a: node(kind, { colour: 1 }) }))]).toEqual([true, false]);
  });

  it("refuses an unknown kind, another kind's setting and a value out of range", () => {
    const nodes = [node('AI_DREAM'), node('AI_STT', { prompt: '' }), node('AI_GENERATE', { temperature: 3 })];
    expect(nodes.map((a) => fits(flow({ a })))).toEqual([false, false, false]);
  });
});
