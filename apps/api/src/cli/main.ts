#!/usr/bin/env node
import { CommanderError } from 'commander';
import { SetupError } from '../refusal.ts';
import { EXIT } from './exit.ts';
import { program } from './program.ts';
import { note } from './terminal.ts';

const streams = [process.stdout, process.stderr];

// A reader that has had enough, such as `head`, closes the pipe. The work still goes on to its end.
for (const stream of streams) stream.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof SetupError) note(error.message);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.refused;
}

// Pipes are written in the background, and leaving would cut them short.
await Promise.all(streams.map((stream) => new Promise((flushed) => stream.write('', flushed))));
process.exit();
