// The entry of each sandbox thread. It gets one request at a time.
import { parentPort } from 'node:worker_threads';
import { Failure } from '../failure.ts';
import { type Reply, type Request, TASK_LABELS } from './protocol.ts';
import { prepare } from './tasks.ts';
import { messageOf } from './wording.ts';

const reply = (message: Reply): void => parentPort?.postMessage(message);

parentPort?.on('message', async ({ name, args }: Request) => {
  try {
    // The compiler cannot tell that a request's name and arguments belong together.
    const work = await (prepare[name] as (...args: unknown[]) => Promise<() => unknown>)(...args);
    reply({ type: 'started' });
    reply({ type: 'done', value: await work() });
  } catch (error) {
    const { subject, code } = TASK_LABELS[name];
    const failure = error instanceof Failure ? error : new Failure(code, `${subject} failed: ${messageOf(error)}`);
    reply({ type: 'failed', code: failure.code, message: failure.message });
  }
});
