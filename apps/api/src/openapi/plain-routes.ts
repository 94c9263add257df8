import { fileValueSchema, RUN_END_STATUSES, RUN_STATUSES } from '@weir/core';
import { z } from 'zod';
import type { ZodOpenApiPathsObject } from 'zod-openapi';
import { byId, errorSchema, valuesSchema } from '../api/schemas.ts';
import { EXPORT_FORMATS } from '../batches/export.ts';
import { json, operation } from './operation.ts';

const bytes = { content: { '*/*': { schema: { type: 'string', format: 'binary' } } } } as const;
const text = (...types: string[]): object => ({
  content: Object.fromEntries(types.map((type) => [type, { schema: z.string() }])),
});
const anyObject = json(z.record(z.string(), z.unknown()));

/** The routes that are no procedures, mostly because they carry streams. A test holds them to the server's own list. */
export const PLAIN_ROUTES: ZodOpenApiPathsObject = {
  '/api/health': {
    get: operation('public', {
      operationId: 'health',
      tags: ['server'],
      summary: 'Learn whether Weir is ready: its database takes writes',
      responses: { 200: { description: 'Ready.', ...json(z.object({ status: z.literal('ready') })) } },
    }),
  },
  '/metrics': {
    get: operation('viewer', {
      operationId: 'metrics',
      tags: ['server'],
      summary: 'Get metrics for Prometheus',
      responses: { 200: { description: "Prometheus's text format.", ...text('text/plain') } },
    }),
  },
  '/api/openapi.json': {
    get: operation('public', {
      operationId: 'openapi',
      tags: ['server'],
      summary: 'Get this document',
      responses: { 200: { description: 'An OpenAPI document.', ...anyObject } },
    }),
  },
  '/api/workflow.schema.json': {
    get: operation('public', {
      operationId: 'workflows.schema',
      tags: ['workflows'],
      summary: "Get the workflow file's JSON Schema",
      responses: { 200: { description: 'A JSON Schema.', ...anyObject } },
    }),
  },
  '/api/v1/runs/{id}/events': {
    get: operation('viewer', {
      operationId: 'runs.events',
      tags: ['runs'],
      summary: "Follow a run's events",
      description: 'Replays the log, follows it live, and closes after the end event.',
      requestParams: {
        path: byId,
        header: z.object({
          'Last-Event-ID': z.int().min(0).optional().meta({ description: 'Starts after this seq.' }),
        }),
      },
      responses: {
        200: { description: "Server-sent events: id is the event's seq, data its JSON.", ...text('text/event-stream') },
      },
    }),
  },
  '/api/v1/runs/{id}/report': {
    get: operation('viewer', {
      operationId: 'runs.report',
      tags: ['runs'],
      summary: 'Download a run with its workflow, events and provider calls',
      requestParams: { path: byId },
      responses: { 200: { description: 'One JSON file.', ...anyObject } },
    }),
  },
  '/api/v1/artifacts': {
    post: operation('operator', {
      operationId: 'artifacts.upload',
      tags: ['artifacts'],
      summary: 'Upload a file of up to 2 GB',
      requestParams: { query: z.object({ name: z.string().max(255).optional() }) },
      requestBody: { required: true, ...bytes },
      responses: {
        200: { description: "A file value. As a run's input, its id is enough.", ...json(fileValueSchema) },
      },
    }),
  },
  '/api/v1/artifacts/{id}': {
    get: operation('viewer', {
      operationId: 'artifacts.download',
      tags: ['artifacts'],
      summary: 'Download a file',
      requestParams: { path: byId, header: z.object({ Range: z.string().optional() }) },
      responses: {
        200: { description: 'The bytes.', ...bytes },
        206: { description: 'The range of them that was asked for.', ...bytes },
        416: { description: 'The range is outside the file.' },
      },
    }),
  },
  '/api/v1/batches/{id}/results': {
    get: operation('viewer', {
      operationId: 'batches.results',
      tags: ['batches'],
      summary: "Download a batch's results, a line for each row",
      requestParams: { path: byId, query: z.object({ format: z.enum(EXPORT_FORMATS).default('jsonl') }) },
      responses: { 200: { description: 'The results so far.', ...text('application/jsonl', 'text/csv') } },
    }),
  },
  '/hooks/{id}': {
    post: operation('public', {
      operationId: 'triggers.webhook',
      tags: ['triggers'],
      summary: "Start a run through a webhook, with the webhook's own secret or signature",
      requestParams: { path: byId },
      requestBody: json(valuesSchema),
      responses: {
        200: {
          description: 'The webhook waits, and the run has ended.',
          ...json(
            z.object({
              id: z.string(),
              status: z.enum(RUN_END_STATUSES),
              outputs: valuesSchema,
              error: errorSchema.extend({ node: z.string().optional() }).nullable(),
            }),
          ),
        },
        202: {
          description: 'The run was accepted.',
          ...json(z.object({ id: z.string(), status: z.enum(RUN_STATUSES) })),
        },
      },
    }),
  },
};
