// Builds the server and the editor into one folder: `dist`, or the one that `--out` names.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { buildInto, buildServer } from './build-into.mjs';
import { root } from './bundle.mjs';

const { values } = parseArgs({ options: { out: { type: 'string' }, 'server-only': { type: 'boolean' } } });
await (values['server-only'] ? buildServer : buildInto)(resolve(root, values.out ?? 'dist'));
