// Installs Weir in empty folders, from `npm pack`'s tarball and from a git URL, and uses it as a new user would.
// The tarball is of the working tree, and the git URL of the last commit. It needs git, tar and the package registry.
import assert from 'node:assert/strict';
import { exec, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { root } from './install.mjs';

const scratch = await mkdtemp(join(tmpdir(), 'weir-package-'));
const { version } = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'));

// What `npm run` tells its scripts about this project must not reach the installs, but npm's own settings must.
const isInherited = ([name]) =>
  !/^(WEIR_|npm_(package|lifecycle|command|config_(local_prefix|allow_scripts)))/i.test(name);
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(isInherited)),
  npm_config_prefer_offline: 'true',
  npm_config_better_sqlite3_local_prebuilds: scratch,
};
const shell = (command, cwd) => promisify(exec)(command, { cwd, env, maxBuffer: 2 ** 26 });

// Where no prebuilt SQLite can be downloaded, each of the three installs here would compile it for minutes.
// So the binary that this checkout already has is offered as the prebuilt one. The install scripts still run.
before(async () => {
  const sqlite = join(root, 'node_modules/better-sqlite3');
  const manifest = JSON.parse(await readFile(join(sqlite, 'package.json'), 'utf8'));
  const isMusl = process.platform === 'linux' && !process.report.getReport().header.glibcVersionRuntime;
  const target = `node-v${process.versions.modules}-${process.platform}${isMusl ? 'musl' : ''}-${process.arch}`;
  const archive = `better-sqlite3-v${manifest.version}-${target}.tar.gz`;
  await promisify(execFile)('tar', ['-czf', archive, '-C', sqlite, 'build/Release/better_sqlite3.node'], {
    cwd: scratch,
  });
});

after(() => rm(scratch, { recursive: true, force: true, maxRetries: 3 }));

async function install(name, source) {
  const dir = join(scratch, name);
  await mkdir(dir);
  await writeFile(join(dir, 'package.json'), '{}');
  const { stderr } = await shell(`npm install --no-audit --no-fund "${source}"`, dir);
  assert.doesNotMatch(stderr, /EBADENGINE/);
  return dir;
}

async function expectEditor(dir) {
  const server = spawn(process.execPath, ['node_modules/weir/dist/weir.js', 'serve', '--port', '0', '--no-open'], {
    cwd: dir,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  try {
    const [greeting] = await Promise.race([once(server.stdout, 'data'), exited]);
    const url = /running at (\S+)/.exec(greeting)?.[1];
    assert.ok(url, `The server gave no address: ${greeting}`);
    const script = /<script type="module"[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())?.[1];
    assert.ok(script, 'The page has no script.');
    const { status, headers } = await fetch(url + script, { method: 'HEAD', headers: { 'accept-encoding': 'br' } });
    assert.deepEqual([status, headers.get('content-encoding')], [200, 'br']);
    assert.match(headers.get('content-type'), /javascript/);
  } finally {
    server.kill();
    await exited;
  }
}

async function expectWorking(dir) {
  const weir = async (args) => (await shell(`npx --no -- weir ${args}`, dir)).stdout;
  assert.equal((await weir('--version')).trim(), version);
  await expectEditor(dir);
  // It reads a PDF and runs a script, so it needs SQLite, the sandbox's worker, QuickJS and PDF.js.
  const run = JSON.parse(await weir('run node_modules/weir/examples/word-count.json --input top=1 --json'));
  assert.deepEqual(run.outputs.stats.frequent, [{ word: 'oxygen', times: 6 }]);

  const shipped = (path) => readFile(join(dir, 'node_modules/weir', path), 'utf8');
  assert.match(await shipped('dist/THIRD-PARTY-LICENSES.txt'), /^@xyflow\/react [\s\S]*^fastify /m);
  assert.equal(JSON.parse(await shipped('docs/workflow.schema.json')).title, 'Weir workflow');
}

test('from a git URL', async () => {
  await expectWorking(await install('from-git', `git+${pathToFileURL(root)}`));
});

test("from npm pack's tarball", async () => {
  await shell(`npm pack --pack-destination "${scratch}"`, root);
  const tarball = (await readdir(scratch)).find((name) => name.endsWith('.tgz'));
  await expectWorking(await install('from-tarball', join(scratch, tarball)));
});
