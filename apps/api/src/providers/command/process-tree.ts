import { type ChildProcess, execFile } from 'node:child_process';
import { promisify } from 'node:util';

const run = promisify(execFile);

/** On POSIX a program leads a process group of its own, so that one signal reaches its children too. */
export const HAS_PROCESS_GROUPS = process.platform !== 'win32';

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

function endGroup(pid: number): void {
  if (HAS_PROCESS_GROUPS) kill(-pid);
}

const liveGroups = new Set<number>();

// Ctrl-C in Weir's terminal does not reach another group.
process.once('exit', () => liveGroups.forEach(endGroup));

/** Ends a program's group when Weir exits, or when the program does: a child left behind would hold its pipes open. */
export function supervise(program: ChildProcess, pid: number): void {
  liveGroups.add(pid);
  program.once('exit', () => {
    liveGroups.delete(pid);
    endGroup(pid);
  });
}

async function descendantsOf(root: number): Promise<number[]> {
  const { stdout } = await run('ps', ['-A', '-o', 'pid=', '-o', 'ppid=']);
  const rows = [...stdout.matchAll(/(\d+) +(\d+)/g)].map(([, pid, parent]) => [Number(pid), Number(parent)] as const);
  const family = new Set([root]);
  for (const member of family) for (const [pid, parent] of rows) if (parent === member) family.add(pid);
  return [...family].slice(1);
}

/** Also ends children that left the group, as the shells of agent CLIs do. Without `ps`, the group still ends. */
export async function endTree(pid: number): Promise<void> {
  if (!HAS_PROCESS_GROUPS) {
    await run('taskkill', ['/pid', String(pid), '/t', '/f']).catch(() => kill(pid));
    return;
  }
  const descendants = await descendantsOf(pid).catch((): number[] => []);
  endGroup(pid);
  for (const descendant of descendants) kill(descendant);
}
