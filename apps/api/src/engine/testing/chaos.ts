/**
 * Kills a real server with SIGKILL at random moments, under load and with provider faults mixed in, and then counts at
 * the provider whether any promise of durability was broken. The seed fixes the moments and the faults.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { flow, node } from '@weir/core/testing';
import {
  type ScriptedCall,
  type ScriptedReply,
  startScriptedProvider,
} from '../../providers/testing/scripted-provider.ts';
import { sha256 } from '../../sha256.ts';
import { WeirProcess } from '../../testing/weir-process.ts';

const CLIENTS = 8;
const LONGEST_LIFE_MS = 1200;

/** Each prompt names its run and its unit, so the provider can tell whose call it has. */
function workload(text: string, video: string) {
  const retry = { transientAttempts: 100, contentAttempts: 100, backoffMs: 1 };
  const ask = (kind: string, prompt: string, options = {}) =>
    node(kind, { model: text, prompt }, { retry, ...options });
  return flow(
    {
      plan: node('TRANSFORM_SCRIPT', { type: 'list<number>', code: 'return [0, 1, 2];' }),
      write: ask('AI_GENERATE', '{{ key }} write[{{ item }}]', { each: 'item' }),
      fast: ask('AI_STREAM', '{{ key }} fast'),
      slow: ask('AI_STREAM', '{{ key }} slow'),
      race: node('CONTROL_MERGE', { policy: 'ANY', inputs: ['fast', 'slow'] }),
      last: ask('AI_GENERATE', '{{ key }} last'),
      film: node('AI_VIDEO', { model: video, prompt: '{{ key }} film' }, { retry }),
    },
    {
      inputs: { key: 'text' },
      wires: [
        ...['write', 'fast', 'slow', 'last', 'film'].map((id) => `$inputs.key -> ${id}.key`),
        ...['plan.value -> write.item', 'fast.text -> race.fast', 'slow.text -> race.slow'],
        ...['race.value -> last.after', 'write.text -> last.after', 'race.value -> film.after'],
      ],
      outputs: { last: 'last.text', film: 'film.video' },
    },
  );
}

export async function runChaos({ seed, kills }: { seed: number; kills: number }) {
  const chance = (what: string) => Number.parseInt(sha256(`${seed} ${what}`).slice(0, 8), 16) / 2 ** 32;
  /** By prompt: every call that the provider got. */
  const calls = new Map<string, ScriptedCall[]>();

  function reply(call: ScriptedCall): ScriptedReply {
    const unit = (call.body.messages?.[0].content ?? call.prompt).split('\n')[0];
    calls.set(unit, [...(calls.get(unit) ?? []), call]);
    const name = `${unit} #${calls.get(unit)?.length}`;
    const faults: ScriptedReply[] = call.body.messages
      ? [
          { status: 429 },
          { status: 500 },
          { drop: true },
          { text: '' },
          { text: 'half a ', end: 'cut', finish: 'length' },
        ]
      : [{ status: 429 }, { status: 503 }, { failPolls: 1 }];
    return faults[Math.floor(chance(name) * 25)] ?? { text: name, delayMs: chance(`delay ${name}`) * 80, gapMs: 5 };
  }

  const provider = await startScriptedProvider();
  const weir = await WeirProcess.start({ config: { connections: provider.connections } });
  try {
    const workflow = workload(provider.model(reply).ref, provider.videoModel(reply).ref);
    const { id: workflowId } = await weir.post('/workflows', { workflow });
    const accepted: Accepted[] = [];
    let killing = true;

    async function client(number: number) {
      for (let turn = 0; killing; turn++) {
        const key = `run-${number}-${turn}`;
        const { id } = await persist(() => weir.post('/runs', { workflowId, inputs: { key }, idempotencyKey: key }));
        const run: Accepted = { key, id, seen: [], canceled: false };
        accepted.push(run);
        if (chance(`cancel ${key}`) < 0.15) {
          await sleep(chance(`when ${key}`) * 300);
          run.canceled = (await persist(() => weir.post(`/runs/${id}/cancel`))).status === 'CANCELED';
        }
        await persist(async () => {
          for await (const event of weir.follow(id, run.seen.length)) run.seen.push(event);
        });
      }
    }

    const clients = Promise.all(Array.from({ length: CLIENTS }, (_, number) => client(number)));
    clients.catch(() => {});
    for (let kill = 0; kill < kills; kill++) {
      await sleep(chance(`kill ${kill}`) * LONGEST_LIFE_MS);
      await weir.restart('SIGKILL');
    }
    killing = false;
    await clients;
    return {
      kills,
      runs: accepted.length,
      providerCalls: provider.calls.length,
      ...(await audit(weir, accepted, calls)),
    };
  } finally {
    await weir.close();
    await provider.close();
  }
}

interface Accepted {
  key: string;
  id: string;
  /** What a client was shown while the run was live. */
  seen: unknown[];
  canceled: boolean;
}

/** Tries again while the server is down. Any answer that it does give is final. */
async function persist<T>(request: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      await sleep(25);
    }
  }
}

async function audit(weir: WeirProcess, accepted: Accepted[], calls: Map<string, ScriptedCall[]>) {
  const faults = {
    runsLost: 0,
    completedCalledAgain: 0,
    tasksSubmittedTwice: 0,
    seenEventsChanged: 0,
    cancelsForgotten: 0,
    callsNotLogged: 0,
  };
  const met = { interruptedCalls: 0, unknownSubmissions: 0 };
  for (const { key, id, seen, canceled } of accepted) {
    const [run, events] = [await weir.get(`/runs/${id}`), await weir.events(id)];
    const isUnknown = run.error?.code === 'SUBMISSION_UNKNOWN';
    if (isUnknown) met.unknownSubmissions++;
    if (canceled && run.status !== 'CANCELED') faults.cancelsForgotten++;
    if (!canceled && !isUnknown && run.status !== 'COMPLETED') {
      faults.runsLost++;
      console.error(`${key} is ${run.status}:`, run.error);
    }
    if (!isDeepStrictEqual(seen, events) || events.some(({ seq }, at) => seq !== at + 1)) faults.seenEventsChanged++;
    if ((calls.get(`${key} film`)?.filter(({ task }) => task).length ?? 0) > 1) faults.tasksSubmittedTwice++;

    const logged = new Map<string, number>();
    for (const { type, node, item, outputs, call, budget } of events) {
      const unit = `${key} ${node}${item === undefined ? '' : `[${item}]`}`;
      if (call) logged.set(unit, (logged.get(unit) ?? 0) + 1);
      if (budget === 'none') met.interruptedCalls++;
      // Each reply names its call, so a unit's result must be that of the last call that the provider got for it.
      const isReply = type === 'NODE_COMPLETED' && outputs?.text;
      if (isReply && outputs.text !== `${unit} #${calls.get(unit)?.length}`) faults.completedCalledAgain++;
    }
    for (const name of ['write[0]', 'write[1]', 'write[2]', 'fast', 'slow', 'last', 'film']) {
      if ((calls.get(`${key} ${name}`)?.length ?? 0) > (logged.get(`${key} ${name}`) ?? 0)) faults.callsNotLogged++;
    }
  }
  return { ...met, faults };
}
