import type { FastifyInstance } from 'fastify';

/** They describe the program and hold no data, and editors that fetch a schema cannot send a key. */
const OPEN = { config: { role: 'public' } } as const;

/** Each description is made when it is first asked for. */
export async function descriptionRoutes(app: FastifyInstance): Promise<void> {
  let document: object | undefined;
  let schema: object | undefined;
  app.get('/api/openapi.json', OPEN, async () => {
    document ??= (await import('./document.ts')).openApiDocument();
    return document;
  });
  app.get('/api/workflow.schema.json', OPEN, async () => {
    schema ??= (await import('./workflow-json-schema.ts')).workflowJsonSchema();
    return schema;
  });
}
