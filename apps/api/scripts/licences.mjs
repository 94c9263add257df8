import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { root } from './install.mjs';

const packageOf = (file) => /^\0?((?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+)\//.exec(file.replaceAll('\\', '/'))?.[1];

function noticeOf(dir) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'));
  const texts = readdirSync(dir, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(dir, entry.name), 'utf8').trim());
  const fallback = `The package has no licence file. Its manifest names the licence above${author ? `, and ${author.name ?? author} as its author` : ''}.`;
  return `${name} ${version} (${license ?? 'see below'})\n\n${texts.join('\n\n') || fallback}\n`;
}

/** The licences of the packages that these bundled files belong to. */
export function licenceNotices(files) {
  const dirs = new Set(files.flatMap((file) => packageOf(file) ?? []).map((dir) => resolve(root, dir)));
  const notices = new Set([...dirs].filter((dir) => existsSync(join(dir, 'package.json'))).map(noticeOf));
  return ["Weir's build contains these packages.\n", ...[...notices].sort()].join(`\n${'-'.repeat(80)}\n`);
}
