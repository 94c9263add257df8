// `npm run bench` runs all but the long benchmarks; `npm run bench -- NAME...` runs those. Flags are passed on.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';

const LONG = ['chaos', 'soak'];

const all = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.mjs') && file !== 'run.mjs')
  .map((file) => basename(file, '.mjs'));
const flags = process.argv.slice(2).filter((arg) => arg.startsWith('--'));
const named = process.argv.slice(2).filter((arg) => !arg.startsWith('--'));

const unknown = named.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from ${all.join(', ')}.`);
  process.exit(2);
}

for (const name of named.length > 0 ? named : all.filter((name) => !LONG.includes(name))) {
  console.log(`\n${name}`);
  const script = join(import.meta.dirname, `${name}.mjs`);
  if (spawnSync(process.execPath, [...process.execArgv, script, ...flags], { stdio: 'inherit' }).status)
    process.exitCode = 1;
}
