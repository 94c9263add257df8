import { spawnSync } from 'node:child_process';

/** A process that has ended but was not yet collected by its parent counts as gone. */
export const isRunning = (pid: number | string) =>
  /^[^Z]/.test(
    spawnSync('ps', ['-o', 'stat=', '-p', String(pid)])
      .stdout.toString()
      .trim(),
  );

/** CI must have every program, so there a missing one fails its test in place of skipping it. */
export const isInstalled = (program: string) => Boolean(process.env.CI) || !spawnSync(program, ['--help']).error;
