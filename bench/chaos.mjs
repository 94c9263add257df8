// The long form of the chaos test. `--kills=N` and `--seed=N` change it.
import { parseArgs } from 'node:util';
import { runChaos } from '../apps/api/src/engine/testing/chaos.ts';

const options = { kills: { type: 'string', default: '200' }, seed: { type: 'string', default: '1' } };
const { values } = parseArgs({ options, strict: false });
const result = await runChaos({ kills: Number(values.kills), seed: Number(values.seed) });
console.log(result);
if (Object.values(result.faults).some((count) => count > 0)) process.exitCode = 1;
