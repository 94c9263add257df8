import { Command } from 'commander';
import { DEFAULT_ROWS_AT_ONCE, MAX_ROWS_AT_ONCE } from '../batches/limits.ts';
import { VERSION } from '../version.ts';
import {
  collect,
  examples,
  lazily,
  wholeNumber,
  withData,
  withFolder,
  withInputs,
  withResults,
  withTarget,
} from './options.ts';

/** Every command is one entry here. Its code is a function in a file of its own, which returns the exit code. */
export const program = new Command('weir')
  .description('A visual editor and durable runtime for AI workflows.')
  .version(VERSION)
  .showHelpAfterError('Add --help to see what the command takes.')
  .enablePositionalOptions()
  .configureHelp({ subcommandDescription: (command) => command.description().replace(/\. .*/, '.') })
  .exitOverride()
  .addHelpText(
    'after',
    examples('weir serve', 'weir run examples/word-count.json --input document=@report.pdf', 'weir help run'),
  );

withFolder(program.command('serve'))
  .description('Start the editor, the console and the HTTP API.')
  .option('--port <number>', 'the port to listen on', wholeNumber(0, 65_535), 4680)
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option('--no-open', 'do not open the browser')
  .option('--no-worker', 'with PostgreSQL, leave all runs to weir worker processes')
  .addHelpText('after', examples('weir serve', 'weir serve --port 8080 --data /srv/weir --config weir.json --no-open'))
  .action(lazily(() => import('./serve.ts'), 'serve'));

withFolder(program.command('worker'))
  .description('Carry out runs for the servers that share a PostgreSQL database. SIGTERM drains it.')
  .addHelpText('after', examples('WEIR_DATABASE_URL=postgres://weir@db/weir weir worker --data /srv/weir'))
  .action(lazily(() => import('./worker.ts'), 'work'));

program
  .command('validate')
  .description('Check workflow files, and print each problem with its place.')
  .argument('<files...>', 'workflow files')
  .addHelpText('after', examples('weir validate workflows/*.json'))
  .action(lazily(() => import('./validate.ts'), 'validateFiles'));

withResults(withInputs(program.command('run')))
  .description('Run a workflow file. Progress goes to stderr, outputs to stdout. Ctrl-C cancels.')
  .argument('<file>', 'a workflow file')
  .option('--dry-run', 'call no provider: AI nodes give placeholders')
  .addHelpText(
    'after',
    examples(
      'weir run caption.json --input topic="a lighthouse" --config weir.json',
      'weir run summary.json --input document=@report.pdf --dry-run --json',
      'weir run caption.json --server http://127.0.0.1:4680',
    ),
  )
  .addHelpText('after', '\nExit codes: 0 done, 1 failed, 2 refused, 3 canceled, 4 waits for an approval, 130 Ctrl-C.')
  .action(lazily(() => import('./run.ts'), 'runFile'));

withTarget(program.command('batch'))
  .description('Run a workflow once for each row of a file. The same command goes on where it stopped.')
  .argument('<file>', 'a workflow file')
  .argument('<rows>', 'a CSV, TSV, XLSX or JSON Lines file, with a column for each input')
  .requiredOption('--out <results>', 'the file to write: .jsonl or .csv')
  .option('--dry-run', 'call no provider: AI nodes give placeholders')
  .option('--fresh', 'run every row again, though this batch was run before')
  .option('--column <input=column>', "an input's column, by name or number; may be repeated", collect)
  .option('--sheet <name>', "the workbook's sheet to read")
  .option('--header-row <number>', 'the row that names the columns', wholeNumber(1, 1000))
  .option('--attach <files...>', 'the files that cells name, for inputs that take files')
  .option('--save-files <dir>', 'save file outputs into this folder')
  .option(
    '--rows-at-once <number>',
    'how many rows run together',
    wholeNumber(1, MAX_ROWS_AT_ONCE),
    DEFAULT_ROWS_AT_ONCE,
  )
  .addHelpText(
    'after',
    examples(
      'weir batch caption.json topics.csv --out captions.csv --config weir.json',
      'weir batch summary.json reports.xlsx --out summaries.jsonl --dry-run --attach reports/*.pdf',
    ),
  )
  .addHelpText(
    'after',
    '\nExit codes: 0 done, 1 rows failed, 2 refused, 3 canceled, 4 waits for approvals, 130 Ctrl-C.',
  )
  .action(lazily(() => import('./batch.ts'), 'runBatch'));

const runs = program
  .command('runs')
  .description('List, watch, approve, cancel and retry runs.')
  .addHelpText('after', examples('weir runs list --status failed', 'weir runs retry RUN_ID --from write'));

withTarget(runs.command('list'))
  .description('List runs, newest first.')
  .option('--status <states>', 'only runs in these states, such as failed,canceled')
  .option('--workflow <id>', 'only runs of this saved workflow')
  .option('--limit <number>', 'how many to list', wholeNumber(1, 200), 20)
  .option('--json', 'print JSON')
  .addHelpText('after', examples('weir runs list --status running --server http://127.0.0.1:4680'))
  .action(lazily(() => import('./runs.ts'), 'listRuns'));

withResults(runs.command('watch'))
  .description("Show a run's progress to its end, and then its outputs. Ctrl-C leaves the run alone.")
  .argument('<id>', 'a run')
  .addHelpText('after', examples('weir runs watch RUN_ID --server http://127.0.0.1:4680'))
  .action(lazily(() => import('./runs.ts'), 'watchRun'));

withResults(runs.command('approve'))
  .description('Answer a node that waits for a person, and follow the run on.')
  .argument('<id>', 'a run')
  .argument('<node>', 'the node that asks')
  .option('--deny', 'answer no')
  .addHelpText('after', examples('weir runs approve RUN_ID review'))
  .action(lazily(() => import('./runs.ts'), 'approveRun'));

withTarget(runs.command('cancel'))
  .description('Cancel runs.')
  .argument('<ids...>', 'runs')
  .addHelpText('after', examples('weir runs cancel RUN_ID --server http://127.0.0.1:4680'))
  .action(lazily(() => import('./runs.ts'), 'cancelRuns'));

withResults(withInputs(runs.command('retry')))
  .description('Start a new run that reuses whatever an ended one completed.')
  .argument('<id>', 'a run that has ended')
  .option('--file <file>', 'an edited workflow to run in its place')
  .option('--from <node>', 'a node, or an item such as write[3], to run again; may be repeated', collect)
  .addHelpText('after', examples('weir runs retry RUN_ID', 'weir runs retry RUN_ID --file mended.json'))
  .action(lazily(() => import('./runs.ts'), 'retryRun'));

const workflows = program
  .command('workflows')
  .description('List, import and export saved workflows.')
  .addHelpText('after', examples('weir workflows import caption.json', 'weir workflows export --out workflows'));

withTarget(workflows.command('list'))
  .description('List saved workflows.')
  .option('--json', 'print JSON')
  .addHelpText('after', examples('weir workflows list --server http://127.0.0.1:4680'))
  .action(lazily(() => import('./workflows.ts'), 'listWorkflows'));

withTarget(workflows.command('import'))
  .description('Save and publish workflow files, and print their ids.')
  .argument('<files...>', 'workflow files')
  .option('--draft', 'save without publishing; the workflow may be unfinished')
  .option('--into <id>', "replace this saved workflow's draft, and publish its next version")
  .addHelpText(
    'after',
    examples('weir workflows import *.json', 'weir workflows import caption.json --into WORKFLOW_ID'),
  )
  .action(lazily(() => import('./workflows.ts'), 'importWorkflows'));

withTarget(workflows.command('export'))
  .description("Print a saved workflow's draft, or write several to a folder.")
  .argument('[ids...]', 'saved workflows (default with --out: all)')
  .option('--version <number>', 'a published version, in place of the draft', wholeNumber(1, 2 ** 31 - 1))
  .option('--out <dir>', 'write a file for each into this folder')
  .addHelpText(
    'after',
    examples('weir workflows export WORKFLOW_ID > caption.json', 'weir workflows export --out workflows'),
  )
  .action(lazily(() => import('./workflows.ts'), 'exportWorkflows'));

withData(program.command('sign-in-link'))
  .description('Print a link that signs a person in, and replaces a lost password. It is safe while Weir is serving.')
  .argument('[email]', 'whose link it is (default: the first admin)')
  .addHelpText('after', examples('weir sign-in-link', 'weir sign-in-link name@example.com --data /srv/weir'))
  .action(lazily(() => import('./sign-in-link.ts'), 'signInLink'));

withData(program.command('backup'))
  .description('Copy the database, the files and the encryption key. It is safe while Weir is serving.')
  .argument('<dir>', 'a new folder, which is then a data folder itself')
  .addHelpText('after', examples('weir backup backups/monday', 'weir serve --data backups/monday    # restores it'))
  .action(lazily(() => import('./backup.ts'), 'backUp'));

withData(program.command('move-to-postgresql'))
  .description("Copy a stopped server's SQLite database into the empty one that WEIR_DATABASE_URL names.")
  .addHelpText('after', examples('WEIR_DATABASE_URL=postgres://weir@db/weir weir move-to-postgresql --data /srv/weir'))
  .action(lazily(() => import('./move-to-postgresql.ts'), 'moveToPostgresql'));
