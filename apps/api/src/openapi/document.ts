import type { AnyTRPCProcedure } from '@trpc/server';
import { workflowSchema } from '@weir/core';
import { z } from 'zod';
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from 'zod-openapi';
import { problemSchema } from '../api/schemas.ts';
import type { Meta } from '../api/trpc.ts';
import { procedures } from '../http/rest.ts';
import { jobSchema } from '../jobs/view.ts';
import { runSchema } from '../runs/view.ts';
import { VERSION } from '../version.ts';
import { json, operation } from './operation.ts';
import { PLAIN_ROUTES } from './plain-routes.ts';

type Route = NonNullable<Meta['openapi']>;

/** Splits a procedure's input as `restRoutes` joins it: the path's parameters, and then the query or the body. */
function requestOf(procedure: AnyTRPCProcedure, { method, path }: Route): Partial<ZodOpenApiOperationObject> {
  const [parser = z.object({})] = procedure._def.inputs;
  const input = parser instanceof z.ZodOptional ? parser.unwrap() : parser;
  if (!(input instanceof z.ZodObject)) throw new Error(`The input of ${method} ${path} must be an object.`);
  const fieldsWhere = (inPath: boolean): z.ZodObject =>
    z.strictObject(
      Object.fromEntries(Object.entries(input.shape).filter(([name]) => path.includes(`{${name}}`) === inPath)),
    );
  const rest = fieldsWhere(false);
  if (method === 'GET') return { requestParams: { path: fieldsWhere(true), query: rest } };
  const requestBody = { required: !rest.safeParse({}).success, ...json(rest) };
  return { requestParams: { path: fieldsWhere(true) }, ...(Object.keys(rest.shape).length > 0 && { requestBody }) };
}

function procedurePaths(): ZodOpenApiPathsObject {
  const paths: ZodOpenApiPathsObject = {};
  for (const [name, procedure] of procedures) {
    const { role = 'admin', openapi: route } = (procedure._def.meta ?? {}) as Meta;
    if (!route) continue;
    const { output = z.unknown() } = procedure._def as { output?: z.ZodType };
    const path = `/api/v1${route.path}`;
    paths[path] = {
      ...paths[path],
      [route.method.toLowerCase()]: operation(role, {
        operationId: name,
        tags: name.split('.', 1),
        summary: route.summary,
        ...requestOf(procedure, route),
        responses: { 200: { description: 'Done.', ...json(output) } },
      }),
    };
  }
  return paths;
}

export const openApiDocument = (): object =>
  createDocument({
    openapi: '3.1.0',
    info: { title: 'Weir', version: VERSION, description: 'Times are milliseconds since 1970.' },
    // Relative, so that it is right at whichever address the document was fetched from.
    servers: [{ url: '/' }],
    security: [{ apiKey: [] }],
    paths: { ...procedurePaths(), ...PLAIN_ROUTES },
    components: {
      securitySchemes: { apiKey: { type: 'http', scheme: 'bearer' } },
      schemas: { Run: runSchema, Job: jobSchema, Problem: problemSchema, Workflow: workflowSchema },
    },
  });
