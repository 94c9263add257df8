#!/usr/bin/env node
import { Command, InvalidArgumentError } from 'commander';
import { SetupError } from '../refusal.ts';

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('A port is a number up to 65535.');
  return Number(text);
}

const program = new Command('weir').description('A visual editor and durable runtime for AI workflows.');

// Each command loads its own code, so that a quick one does not pay for the server's.
program
  .command('serve')
  .description('Start the editor, the console and the HTTP API.')
  .option('--port <number>', 'the port to listen on', port, 4680)
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option('--data <dir>', 'where workflows, runs and files are kept', '.weir')
  .option('--config <file>', 'a JSON file of connections and default models')
  .option('--no-open', 'do not open the browser')
  .action(async (options) => (await import('./serve.ts')).serve(options));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
process.exit();
