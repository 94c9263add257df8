import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PACKAGES = {
  '@langchain/core': '1.5.7',
  '@langchain/langgraph': '1.8.2',
  '@langchain/langgraph-checkpoint-sqlite': '1.0.4',
};

/** Installs LangGraph in the system's temporary folder, once, and measures it there. */
export function measureLangGraph() {
  const dir = join(tmpdir(), `weir-bench-langgraph-${process.versions.modules}`);
  if (!existsSync(join(dir, 'node_modules/.package-lock.json'))) {
    mkdirSync(dir, { recursive: true });
    const manifest = {
      dependencies: PACKAGES,
      overrides: { 'better-sqlite3': '12.11.1' },
      allowScripts: { 'better-sqlite3': true },
    };
    writeFileSync(join(dir, 'package.json'), JSON.stringify(manifest));
    execFileSync('npm install --no-audit --no-fund', { cwd: dir, shell: true, stdio: ['ignore', 2, 2] });
  }
  for (const file of ['langgraph-peer.mjs', 'timing.mjs'])
    copyFileSync(join(import.meta.dirname, file), join(dir, file));
  const data = mkdtempSync(join(dir, 'data-'));
  try {
    const options = { cwd: dir, env: { ...process.env, LANGSMITH_TRACING: 'false' } };
    return JSON.parse(
      execFileSync(
        process.execPath,
        ['--no-warnings', 'langgraph-peer.mjs', join(data, 'checkpoints.sqlite')],
        options,
      ),
    );
  } finally {
    rmSync(data, { recursive: true });
  }
}
