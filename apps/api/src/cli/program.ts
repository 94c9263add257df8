import { Command } from 'commander';
import { VERSION } from '../version.ts';
import { examples, lazily, wholeNumber, withFolder } from './options.ts';

/** Every command is one entry here. Its code is a function in a file of its own, which returns the exit code. */
export const program = new Command('weir')
  .description('A visual editor and durable runtime for AI workflows.')
  .version(VERSION)
  .showHelpAfterError('Add --help to see what the command takes.')
  .exitOverride();

withFolder(program.command('serve'))
  .description('Start the editor, the console and the HTTP API.')
  .option('--port <number>', 'the port to listen on', wholeNumber(0, 65_535), 4680)
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option('--no-open', 'do not open the browser')
  .addHelpText('after', examples('weir serve', 'weir serve --port 8080 --data /srv/weir --config weir.json --no-open'))
  .action(lazily(() => import('./serve.ts'), 'serve'));

program
  .command('validate')
  .description('Check workflow files, and print each problem with its place.')
  .argument('<files...>', 'workflow files')
  .addHelpText('after', examples('weir validate workflows/*.json'))
  .action(lazily(() => import('./validate.ts'), 'validateFiles'));
