import { flow, node } from '@weir/core/testing';
import { expect, test } from 'vitest';
import { placeholderAudio } from '../executors/placeholders/index.ts';
import { SCRIPTED_VOICE_ID } from '../providers/testing/scripted-provider.ts';
import { useWeir } from '../testing/use-weir.ts';

const server = useWeir();
const say = node('AI_TTS_SYNTHESIZE', { text: 'Hello' });
const lastCall = () => server.provider.calls.at(-1);

test('a cloned voice speaks, is kept, and is an input of a run after a restart', async () => {
  const { weir } = server;
  const sample = await weir.upload('me.wav', placeholderAudio().bytes);
  const clone = node('AI_TTS_CREATE_VOICE', { model: 'voices/speaker', mode: 'clone', name: 'Narrator' });
  const wires = ['$inputs.sample -> clone.sample', 'clone.voice -> say.voice'];
  const first = await weir.run(flow({ clone, say }, { inputs: { sample: 'audio' }, wires }), { inputs: { sample } });
  expect((await weir.jobs(first.id)).map(({ capability, status }) => `${capability} ${status}`)).toEqual([
    'voices COMPLETED',
    'speech COMPLETED',
  ]);
  expect(server.provider.calls[0].body.files.size).toBe(sample.size);

  await weir.restart();
  expect((await weir.get('/voices')).voices).toEqual([
    { id: SCRIPTED_VOICE_ID, connection: 'voices', model: 'speaker', name: 'Narrator' },
  ]);
  const later = flow(
    { say },
    { inputs: { voice: 'voice' }, wires: ['$inputs.voice -> say.voice'], outputs: { audio: 'say.audio' } },
  );
  const { outputs } = await weir.run(later, { inputs: { voice: { id: SCRIPTED_VOICE_ID } } });
  expect(outputs.audio.mime).toMatch(/^audio\//);
  expect(lastCall()).toMatchObject({ model: 'speaker', path: expect.stringContaining(SCRIPTED_VOICE_ID) });
  await expect(weir.run(later, { inputs: { voice: { id: 'unknown' } } })).rejects.toThrow('not stored here');
});

test('a voice is designed from a description', async () => {
  const description = 'A calm, low voice that reads the shipping forecast.';
  const design = node('AI_TTS_CREATE_VOICE', { model: 'voices/speaker', mode: 'design', description });
  const run = await server.weir.run(flow({ design, say }, { wires: ['design.voice -> say.voice'] }));
  expect(run).toMatchObject({
    status: 'COMPLETED',
    nodes: { design: { outputs: { voice: { id: SCRIPTED_VOICE_ID } } } },
  });
  const [job] = await server.weir.jobs(run.id);
  expect(job.exchanges.map(({ request }) => request.body)).toEqual(Array(2).fill(expect.stringContaining(description)));
});
