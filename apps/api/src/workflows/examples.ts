import { createReadStream } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type Workflow, workflowSchema } from '@weir/core';
import type { Artifacts } from '../artifacts/artifacts.ts';
import { paths } from '../paths.ts';

export interface Example {
  id: string;
  workflow: Workflow;
}

export async function listExamples(): Promise<Example[]> {
  const names = (await readdir(paths.examples)).filter((name) => name.endsWith('.json')).sort();
  return Promise.all(
    names.map(async (name) => ({
      id: basename(name, '.json'),
      workflow: workflowSchema.parse(JSON.parse(await readFile(join(paths.examples, name), 'utf8'))),
    })),
  );
}

/** Examples name their sample files by artifact id, which follows from a file's name and bytes alone. */
export async function storeExampleFiles(artifacts: Artifacts): Promise<void> {
  const dir = join(paths.examples, 'files');
  for (const name of await readdir(dir)) await artifacts.save(createReadStream(join(dir, name)), { name });
}
