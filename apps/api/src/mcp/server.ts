import { ProtocolError, ProtocolErrorCode, Server, type Tool } from '@modelcontextprotocol/server';
import { toRefusal } from '../api/errors.ts';
import { VERSION } from '../version.ts';
import type { Weir } from '../weir.ts';
import { type Caller, callTool, toolError } from './call-tool.ts';
import { FILE_URI_PREFIX, readFile } from './files.ts';
import { toolOf, toolSuffix } from './tools.ts';

/** In the order that they were made, so that the list changes as little as can be. */
async function publishedIds({ workflows }: Weir): Promise<string[]> {
  return (await workflows.list()).flatMap(({ id, latestVersion }) => (latestVersion ? [id] : [])).sort();
}

async function listTools(weir: Weir): Promise<Tool[]> {
  const tools: Tool[] = [];
  for (const id of await publishedIds(weir)) tools.push(toolOf(id, (await weir.workflows.version(id)).definition.plan));
  return tools;
}

/** The SDK would pass on any error's message, and those that nobody foresaw are for the log alone. */
function refuse(error: unknown): never {
  const { code, message } = toRefusal(error);
  const isOurs = code === 'INTERNAL_SERVER_ERROR';
  throw new ProtocolError(isOurs ? ProtocolErrorCode.InternalError : ProtocolErrorCode.InvalidParams, message);
}

/** Serves one request. It keeps nothing, so a client's next request may reach any other server. */
export function createMcpServer(weir: Weir, caller: Caller): Server {
  const server = new Server(
    { name: 'weir', title: 'Weir', version: VERSION },
    { capabilities: { tools: {}, resources: {} } },
  );

  server.setRequestHandler('tools/list', async () => ({ tools: await listTools(weir).catch(refuse) }));

  server.setRequestHandler('tools/call', async ({ params: { name, arguments: args = {} } }, context) => {
    const workflowId = (await publishedIds(weir).catch(refuse)).find((id) => name.endsWith(toolSuffix(id)));
    if (!workflowId) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool "${name}". List the tools again.`);
    }
    // As a result, not a protocol error, the reason reaches the model, which can mend its arguments.
    return callTool(weir, caller, { workflowId, args }, context).catch((error) => toolError(toRefusal(error).message));
  });

  server.setRequestHandler('resources/list', () => ({ resources: [] }));
  server.setRequestHandler('resources/templates/list', () => ({
    resourceTemplates: [{ name: 'file', uriTemplate: `${FILE_URI_PREFIX}{id}`, description: "A tool's file output." }],
  }));
  server.setRequestHandler('resources/read', ({ params }) => readFile(weir.artifacts, params.uri).catch(refuse));
  return server;
}
