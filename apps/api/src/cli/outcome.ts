import { join } from 'node:path';
import { type EmbeddingValue, hasEnded, misfit, type Values } from '@weir/core';
import type { RunView } from '../runs/view.ts';
import type { Client, Target } from './client.ts';
import { EXIT, type ExitCode } from './exit.ts';
import { saveFiles } from './save-files.ts';
import { asText, formatElapsed, note, oneLine, plural, print, printJson } from './terminal.ts';

export interface ResultOptions extends Target {
  json?: boolean;
  /** The folder for file outputs. */
  out?: string;
}

/** The flags that make another command work where this one does. */
export function targetFlags({ server, data, config }: Target): string {
  const flags = server
    ? ['--server', server]
    : [...(data === '.weir' ? [] : ['--data', data]), ...(config ? ['--config', config] : [])];
  return flags.map((flag) => (/^[\w@%+=:,./\\-]+$/.test(flag) ? ` ${flag}` : ` "${flag}"`)).join('');
}

function verdict({ status, startedAt, endedAt, error, dryRun, calls, tokens, costUsd }: RunView): string {
  const took = formatElapsed((endedAt ?? 0) - (startedAt ?? endedAt ?? 0));
  const cost = costUsd === null ? '' : `, $${costUsd.toFixed(4)}`;
  const used = calls > 0 && !dryRun ? ` (${plural(calls, 'call')}, ${plural(tokens, 'token')}${cost})` : '';
  const ending = `${status} after ${took}${used}`;
  if (error) return `${ending}${error.node ? `, at ${error.node}` : ''}: ${error.code} ${oneLine(error.message)}`;
  if (status === 'SKIPPED') return `${ending}: no output was delivered.`;
  return `${ending}.${dryRun ? ' This was a dry run: what AI nodes gave are placeholders.' : ''}`;
}

function whatNext(run: RunView, target: Target): string[] {
  const flags = targetFlags(target);
  if (run.status === 'FAILED') return [`To run only what did not complete: weir runs retry ${run.id}${flags}`];
  return Object.entries(run.nodes).flatMap(([node, { question }]) =>
    question === undefined
      ? []
      : [
          `The run waits for an answer to “${oneLine(question)}”`,
          `  weir runs approve ${run.id} ${node}${flags}   (add --deny for a no)`,
        ],
  );
}

function briefly(value: unknown): string {
  if (misfit('embedding', value)) return asText(value);
  const { vectors, dimensions } = value as EmbeddingValue;
  return `${plural(vectors.length, 'vector')} of ${dimensions} dimensions, which --json prints`;
}

/** A single output is printed bare and whole, so that it can be piped. Several are laid out for reading. */
function printOutputs(outputs: Values): void {
  const entries = Object.entries(outputs);
  for (const [name, value] of entries) {
    const text = entries.length === 1 ? asText(value) : briefly(value);
    print(
      entries.length === 1
        ? text
        : `${name}:${text.includes('\n') ? `\n${text}`.replaceAll('\n', '\n  ') : ` ${text}`}`,
    );
  }
}

/** Prints a run's results, saves its files, and says how it stands. */
export async function report(client: Client, id: string, options: ResultOptions): Promise<ExitCode> {
  const run = await client.api.runs.get.query({ id });
  const ended = hasEnded(run.status);
  note([...(ended ? [verdict(run)] : []), ...whatNext(run, options)].join('\n') || `The run is ${run.status}.`);

  const { values, paths } = await saveFiles(client, ended ? run.outputs : {}, options.out ?? join('weir-output', id));
  if (options.json) printJson(paths.length > 0 ? { ...run, files: paths } : run);
  else printOutputs(values);

  if (!ended) return EXIT.waiting;
  return run.status === 'FAILED' ? EXIT.failed : run.status === 'CANCELED' ? EXIT.canceled : EXIT.ok;
}
