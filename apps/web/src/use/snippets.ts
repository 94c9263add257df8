import type { Workflow } from '@weir/core';
import { sampleInputs, Upload } from './sample-inputs.ts';

export interface Call {
  /** The server's address, with no slash at its end. */
  origin: string;
  workflowId: string;
  workflow: Workflow;
}

/** Text as JSON, JavaScript and Python all read it. Nothing invisible is left for a terminal or an editor to act on. */
const quote = (text: string): string =>
  JSON.stringify(text).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) =>
    character
      .split('')
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join(''),
  );

interface Dialect {
  indent: string;
  text(text: string): string;
  key?(name: string): string;
  words?: Record<string, string>;
  upload(upload: Upload): string;
}

/** An object takes a line for each field; a list stays on one. */
function literal(value: unknown, dialect: Dialect, margin = ''): string {
  const { indent, text, key = text, words, upload } = dialect;
  if (value instanceof Upload) return upload(value);
  if (typeof value === 'string') return text(value);
  if (typeof value !== 'object' || value === null) return words?.[String(value)] ?? String(value);
  if (Array.isArray(value)) return `[${value.map((item) => literal(item, dialect, margin)).join(', ')}]`;
  const inner = margin + indent;
  const fields = Object.entries(value).map(
    ([name, field]) => `${inner}${key(name)}: ${literal(field, dialect, inner)}`,
  );
  return fields.length > 0 ? `{\n${fields.join(',\n')}\n${margin}}` : '{}';
}

const uploadPath = ({ path }: Upload): string => `/artifacts?name=${encodeURIComponent(path)}`;

/** JSON inside a shell's single quotes, which end for a moment at each apostrophe and each variable. */
const SHELL: Dialect = {
  indent: '  ',
  text: (text) => quote(text).replaceAll("'", "'\\''"),
  upload: ({ variable }) => `'"$${variable}"'`,
};

function curl({ origin, workflowId, workflow }: Call): string {
  const { inputs, uploads } = sampleInputs(workflow);
  const post = (path: string, type: string, data: string): string =>
    [
      `curl -sS --fail-with-body '${origin}/api/v1${path}'`,
      '-H "Authorization: Bearer $WEIR_API_KEY"',
      `-H 'Content-Type: ${type}'`,
      `--data-binary '${data}'`,
    ].join(' \\\n  ');
  return [
    ...uploads.map(
      (upload) => `${upload.variable}=$(${post(uploadPath(upload), 'application/octet-stream', `@${upload.path}`)})`,
    ),
    post('/runs', 'application/json', literal({ workflowId, inputs, wait: true }, SHELL, '  ')),
  ].join('\n\n');
}

const JAVASCRIPT: Dialect = {
  indent: '  ',
  text: quote,
  // Written plainly, `__proto__` would set the object's prototype.
  key: (name) => (name === '__proto__' ? `[${quote(name)}]` : /^[a-z_]\w*$/i.test(name) ? name : quote(name)),
  upload: (upload) =>
    `await (await weir(${quote(uploadPath(upload))}, await openAsBlob(${quote(upload.path)}))).json()`,
};

function typescript({ origin, workflowId, workflow }: Call): string {
  const { inputs, uploads } = sampleInputs(workflow);
  return `${uploads.length > 0 ? 'import { openAsBlob } from "node:fs";\n\n' : ''}async function weir(path: string, body?: string | Blob) {
  const reply = await fetch(${quote(`${origin}/api/v1`)} + path, {
    method: body ? "POST" : "GET",
    headers: {
      authorization: \`Bearer \${process.env.WEIR_API_KEY}\`,
      "content-type": typeof body === "string" ? "application/json" : "application/octet-stream",
    },
    body,
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply;
}

const request = ${literal({ workflowId, inputs }, JAVASCRIPT)};
const { id } = await (await weir("/runs", JSON.stringify(request))).json();
await (await weir(\`/runs/\${id}/events\`)).text(); // The stream closes when the run ends.

const run = await (await weir(\`/runs/\${id}\`)).json();
if (run.status !== "COMPLETED") throw new Error(run.error?.message ?? run.status);
console.log(JSON.stringify(run.outputs, null, 2));`;
}

const PYTHON: Dialect = {
  indent: '    ',
  text: quote,
  words: { true: 'True', false: 'False', null: 'None' },
  upload: (upload) =>
    `json.loads(weir(${quote(uploadPath(upload))}, open(${quote(upload.path)}, "rb").read(), "application/octet-stream"))`,
};

function python({ origin, workflowId, workflow }: Call): string {
  return `import json, os, sys, urllib.error, urllib.request

def weir(path, body=None, content_type="application/json"):
    headers = {"Authorization": "Bearer " + os.environ["WEIR_API_KEY"], "Content-Type": content_type}
    try:
        return urllib.request.urlopen(urllib.request.Request(${quote(`${origin}/api/v1`)} + path, body, headers)).read()
    except urllib.error.HTTPError as error:
        sys.exit(error.read().decode())

request = ${literal({ workflowId, inputs: sampleInputs(workflow).inputs }, PYTHON)}
run_id = json.loads(weir("/runs", json.dumps(request).encode()))["id"]
weir(f"/runs/{run_id}/events")  # The stream closes when the run ends.

run = json.loads(weir(f"/runs/{run_id}"))
if run["status"] != "COMPLETED":
    sys.exit(run["error"]["message"] if run["error"] else run["status"])

print(json.dumps(run["outputs"], indent=2))`;
}

/** Programs that run a published workflow with the key in `WEIR_API_KEY`, and need no package. */
export const SNIPPETS = { curl, TypeScript: typescript, Python: python };

export type Language = keyof typeof SNIPPETS;
