#!/usr/bin/env node
import { setTimeout as sleep } from 'node:timers/promises';
import { CommanderError } from 'commander';
import { SetupError } from '../refusal.ts';
import { EXIT } from './exit.ts';
import { program } from './program.ts';
import { note } from './terminal.ts';

/** A log that nobody reads must not keep the process from ending. */
const STDERR_GRACE_MS = 2000;

// A reader that has had enough, such as `head`, closes the pipe. The work still goes on to its end.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof SetupError) note(error.message);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.refused;
}

// Pipes are written in the background, and leaving would cut them short.
const flushed = (stream: NodeJS.WriteStream): Promise<unknown> => new Promise((done) => stream.write('', done));
await Promise.all([flushed(process.stdout), Promise.race([flushed(process.stderr), sleep(STDERR_GRACE_MS)])]);
process.exit();
