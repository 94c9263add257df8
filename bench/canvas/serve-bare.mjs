import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const PAGE = `<!doctype html><link rel="stylesheet" href="/bare.css"><script type="module" src="/bare.js"></script>
<body style="margin:0"><div id="root" style="height:100vh"></div>`;

/** Serves bare React Flow on loopback, with the same nodes, places and wires as a workflow. */
export async function serveBare({ nodes, edges }) {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'bare.jsx')],
    outdir: '/',
    write: false,
    bundle: true,
    minify: true,
    format: 'esm',
    jsx: 'automatic',
  });
  const output = (extension) => outputFiles.find(({ path }) => path.endsWith(extension)).text;
  const graph = {
    nodes: nodes.map(({ id, position }) => ({
      id,
      position,
      data: {},
      sourcePosition: 'right',
      targetPosition: 'left',
    })),
    edges: edges.map(({ from, to }) => ({ id: to, source: from.split('.')[0], target: to.split('.')[0] })),
  };
  const files = {
    '/': ['text/html', gzipSync(PAGE)],
    '/bare.js': ['text/javascript', gzipSync(output('.js'))],
    '/bare.css': ['text/css', gzipSync(output('.css'))],
    '/graph.json': ['application/json', gzipSync(JSON.stringify(graph))],
  };
  const server = createServer(({ url }, response) => {
    const [type, body] = files[url] ?? [];
    if (body) response.writeHead(200, { 'content-type': type, 'content-encoding': 'gzip' }).end(body);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}
