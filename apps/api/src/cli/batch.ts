import type { Workflow } from '@weir/core';
import { columnsNamed } from '../batches/files/header.ts';
import type { BatchView } from '../batches/view.ts';
import { SetupError } from '../refusal.ts';
import type { Reading } from '../store/schema/batches.ts';
import { progressBar, readingNotes, tally } from './batch-progress.ts';
import { resultsFile, saveRowFiles, writeResults } from './batch-results.ts';
import type { Client, Target } from './client.ts';
import { EXIT, type ExitCode } from './exit.ts';
import { uploadFile } from './inputs.ts';
import { onInterrupt } from './interrupt.ts';
import { targetFlags } from './outcome.ts';
import { StatusLine } from './status-line.ts';
import { subscribe } from './subscribe.ts';
import { formatElapsed, note, oneLine, plural } from './terminal.ts';
import { withClient } from './with-client.ts';
import { readValidWorkflow } from './workflow-file.ts';

/** Where stderr is a log and no terminal, progress is a line this often. */
const LOG_EVERY_MS = 5000;
const ROWS_NAMED = 5;

export interface BatchOptions extends Target {
  out: string;
  dryRun?: boolean;
  fresh?: boolean;
  column?: string[];
  sheet?: string;
  headerRow?: number;
  attach?: string[];
  saveFiles?: string;
  rowsAtOnce?: number;
}

function chosenColumn(pair: string, columns: string[]): [string, number] {
  const [, input, name] = /^([^=]+)=(.+)$/s.exec(pair) ?? [];
  if (input === undefined || name === undefined) throw new SetupError(`--column takes INPUT=COLUMN, not "${pair}".`);
  const [place = Number(name) - 1, twin] = columnsNamed(name, columns);
  if (twin !== undefined) throw new SetupError(`Several columns are named "${name}". Give the number of one.`);
  if (place in columns) return [input, place];
  throw new SetupError(`There is no column "${name}". The file has: ${oneLine(columns.join(', '))}.`);
}

/** Uploads the files, and gives how they are to be read once every row is fit to run. */
async function check(client: Client, workflow: Workflow, path: string, options: BatchOptions) {
  const { id: fileId } = await uploadFile(client, path);
  const reading: Reading = { sheet: options.sheet, headerLine: options.headerRow };
  const attached = new Map<string, string>();
  for (const attachment of options.attach ?? []) {
    const { id, name = '' } = await uploadFile(client, attachment);
    if ((attached.get(name) ?? id) !== id) throw new SetupError(`Two attached files are named ${name}. Rename one.`);
    attached.set(name, id);
  }
  if (attached.size > 0) reading.files = Object.fromEntries(attached);

  let preview = await client.api.batches.preview.mutate({ workflow, fileId, reading });
  if (options.column) {
    reading.columns = Object.fromEntries(options.column.map((pair) => chosenColumn(pair, preview.columns)));
    preview = await client.api.batches.preview.mutate({ workflow, fileId, reading });
  }
  for (const line of readingNotes(preview)) note(line);
  const { problems, problemCount } = preview;
  if (problemCount === 0) return { fileId, reading: preview.reading };
  const lines = [
    ...problems.map(({ message }) => `${path}: ${oneLine(message)}`),
    problemCount > problems.length && `… and ${problemCount - problems.length} more.`,
    problems.some(({ input, line }) => input && !line) && 'Match a column to an input with --column INPUT=COLUMN.',
    'No row was run.',
  ];
  throw new SetupError(lines.filter(Boolean).join('\n'));
}

/** Shows progress until the batch ends, Ctrl-C is pressed, or only people who cannot answer from here are waited for. */
async function follow(client: Client, batch: BatchView, { server }: Target): Promise<'interrupted' | undefined> {
  const { id } = batch;
  const startedAt = Date.now();
  const bar = (): string => progressBar(batch, Date.now() - startedAt);
  const status = new StatusLine(bar);
  const log = setInterval(() => process.stderr.isTTY || note(bar()), LOG_EVERY_MS);
  const changes = subscribe<BatchView | 'interrupted'>((observer) =>
    client.api.batches.watch.subscribe({ id }, observer),
  );
  const stopListening = onInterrupt(() => changes.push('interrupted'));
  const waitsForPeople = server !== undefined && process.stderr.isTTY;
  status.show();
  try {
    for await (const change of changes) {
      if (change === 'interrupted') return change;
      batch = change;
      const isStalled = batch.counts.WAITING > 0 && batch.ended + batch.counts.WAITING === batch.total;
      if (batch.endedAt !== null || (isStalled && !waitsForPeople && batch.status !== 'CANCELING')) break;
    }
    return undefined;
  } finally {
    stopListening();
    clearInterval(log);
    status.hide();
    note(bar());
  }
}

async function explain(client: Client, { id, counts }: BatchView, target: Target): Promise<void> {
  for (const status of ['FAILED', 'WAITING'] as const) {
    const { rows } = await client.api.batches.rows.query({ id, status, limit: ROWS_NAMED });
    for (const { row, error, runId } of rows) {
      const failure =
        error && `failed${error.node ? ` at ${error.node}` : ''}: ${error.code} ${oneLine(error.message)}`;
      note(`  Row ${row} ${failure ?? `waits for a person: weir runs watch ${runId}${targetFlags(target)}`}`);
    }
    if (counts[status] > rows.length) note(`  … and ${counts[status] - rows.length} more.`);
  }
}

function exitCodeOf({ counts }: BatchView): ExitCode {
  if (counts.FAILED > 0) return EXIT.failed;
  if (counts.CANCELED > 0) return EXIT.canceled;
  return counts.WAITING > 0 ? EXIT.waiting : EXIT.ok;
}

export async function runBatch(workflowPath: string, rowsPath: string, options: BatchOptions): Promise<ExitCode> {
  const startedAt = Date.now();
  const workflow = await readValidWorkflow(workflowPath);
  const results = await resultsFile(options.out, [workflowPath, rowsPath, ...(options.attach ?? [])]);
  return withClient(options, async (client) => {
    const { batches } = client.api;
    const { dryRun, rowsAtOnce, fresh } = options;
    const rows = await check(client, workflow, rowsPath, options);
    const begun = await batches.start.mutate({
      workflow,
      ...rows,
      dryRun,
      rowsAtOnce,
      ifRepeated: fresh ? 'replace' : 'reuse',
    });
    const { id } = begun;
    note(`${dryRun ? 'Dry batch' : 'Batch'} ${id} of “${oneLine(workflow.name)}”, ${plural(begun.total, 'row')}`);
    if (!begun.isNew) {
      note(`It was begun before (${tally(begun)}), and goes on from there. --fresh runs every row again.`);
      client.takeUpBatch(id);
      if (begun.status !== 'CANCELING') await batches.retry.mutate({ id, rows: ['FAILED', 'CANCELED'] });
    }

    if ((await follow(client, await batches.resume.mutate({ id }), options)) === 'interrupted') {
      note(`Paused: ${tally(await batches.pause.mutate({ id }))}. The same command goes on from here.`);
      return EXIT.interrupted;
    }
    const batch = await batches.get.query({ id });
    await explain(client, batch, options);
    await writeResults(client, id, results);
    const folder = options.saveFiles;
    if (folder) note(`Saved ${plural(await saveRowFiles(client, id, folder), 'file')} in ${folder}.`);
    note(`${tally(batch)} in ${formatElapsed(Date.now() - startedAt)}. The results are in ${results.path}.`);
    if (dryRun) note('This was a dry run: what AI nodes gave are placeholders.');
    const code = exitCodeOf(batch);
    if (code !== EXIT.ok) note('The same command goes on with the rows that did not complete.');
    return code;
  });
}
