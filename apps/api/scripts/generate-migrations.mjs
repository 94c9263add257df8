// Writes the next migration for both databases. Arguments go to drizzle-kit: `npm run db:generate -- --name=what`.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from './bundle.mjs';

for (const dialect of ['sqlite', 'postgresql']) {
  execFileSync(
    process.execPath,
    [join(root, 'node_modules/drizzle-kit/bin.cjs'), 'generate', ...process.argv.slice(2)],
    {
      cwd: root,
      env: { ...process.env, WEIR_DIALECT: dialect },
      stdio: 'inherit',
    },
  );
}
