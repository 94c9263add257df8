import { z } from 'zod';
import type { ZodOpenApiOperationObject, ZodOpenApiResponseObject } from 'zod-openapi';
import type { Role } from '../accounts/actor.ts';
import { problemSchema } from '../api/schemas.ts';

export const json = (schema: z.ZodType): { content: ZodOpenApiResponseObject['content'] & object } => ({
  content: { 'application/json': { schema } },
});

const refusalSchema = z
  .object({
    code: z.string().meta({ examples: ['BAD_REQUEST', 'UNAUTHORIZED', 'FORBIDDEN', 'NOT_FOUND', 'CONFLICT'] }),
    message: z.string().meta({ description: 'What is wrong, and how to mend it.' }),
    problems: z.array(problemSchema).optional().meta({ description: 'Where a workflow or its inputs were refused.' }),
  })
  .meta({ id: 'Refusal' });

/** Adds what all operations share: who may call them, and how they refuse. */
export function operation(role: Role | 'public', own: ZodOpenApiOperationObject): ZodOpenApiOperationObject {
  const access =
    role === 'public' ? { security: [] } : { description: `Takes the role ${role}. ${own.description ?? ''}`.trim() };
  const refused = { description: 'The request was refused.', ...json(refusalSchema) };
  return { ...own, ...access, responses: { ...own.responses, default: refused } };
}
