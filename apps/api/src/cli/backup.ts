import { readEnvironment } from '../environment.ts';
import { backUpDataFolder } from '../operations/backup.ts';
import { SetupError } from '../refusal.ts';
import { note, plural } from './terminal.ts';

export async function backUp(destination: string, { data }: { data: string }): Promise<void> {
  const env = readEnvironment();
  if (env.WEIR_DATABASE_URL) {
    throw new SetupError(
      'WEIR_DATABASE_URL selects PostgreSQL, which has its own tool for backups. Nothing was copied. In this order:\n' +
        '  1. pg_dump --format=custom --file=weir.dump --dbname=THE_DATABASE_URL\n' +
        `  2. Copy the data folder ${data}, which holds the files and the encryption key.`,
    );
  }
  const { files, hasKey } = await backUpDataFolder(data, destination);
  note(`Copied the database${hasKey ? ', its encryption key' : ''} and ${plural(files, 'file')} to ${destination}.`);
  if (env.WEIR_S3_URL) note('The files in the S3 store were not copied: back its bucket up too.');
  if (!hasKey || env.WEIR_ENCRYPTION_KEY)
    note('Keep the value of WEIR_ENCRYPTION_KEY too: the backup opens only with it.');
  else note('It holds the key to your saved connections, so keep it as safe as they are.');
}
