import { flow, node } from '@weir/core/testing';
import { expect, test } from 'vitest';
import { placeholderAudio } from '../executors/placeholders/index.ts';
import { useWeir } from '../testing/use-weir.ts';

const server = useWeir();
const sentences = Array.from({ length: 400 }, (_, index) => `This is sentence number ${index}.`);
const text = sentences.join(' ');
const runOn = (only) =>
  server.weir.run(flow({ only }, { inputs: { text: 'text' }, wires: ['$inputs.text -> only.text'] }), {
    inputs: { text },
  });

function samplesOf(wav: Buffer) {
  const start = wav.indexOf('data') + 8;
  expect([wav.readUInt32LE(4), wav.readUInt32LE(start - 4)]).toEqual([wav.length - 8, wav.length - start]);
  return wav.subarray(start);
}

test('long speech is split at sentences and joined in order, and an outage repeats only its own part', async () => {
  const recordings = [1, 2, 3].map((level) => {
    const wav = Buffer.from(placeholderAudio().bytes);
    samplesOf(wav).fill(level);
    return wav;
  });
  const [first, ...rest] = recordings.map((bytes) => ({ bytes }));
  const model = server.provider.model(first, { status: 503 }, ...rest);
  const run = await runOn(node('AI_TTS', { model: model.ref, format: 'wav' }, { retry: { backoffMs: 1 } }));

  const spoken = model.calls.map(({ prompt }) => prompt).toSpliced(1, 1);
  expect(spoken.join(' ')).toBe(text);
  for (const part of spoken) expect([part.length <= 4096, part.at(-1)]).toEqual([true, '.']);
  const joined = samplesOf(await server.weir.download(run.nodes.only.outputs.audio));
  expect(joined.equals(Buffer.concat(recordings.map(samplesOf)))).toBe(true);
});

test('long text is embedded in chunks that lose nothing, over several calls', async () => {
  const model = server.provider.model();
  const run = await runOn(node('AI_EMBED', { model: model.ref, chunkSize: 200, chunkOverlap: 40 }));
  const { texts, vectors } = run.nodes.only.outputs.embedding;
  expect(model.calls.length).toBeGreaterThan(1);
  expect(model.calls.flatMap(({ body }) => body.input)).toEqual(texts);
  expect(
    sentences.filter((sentence) => !texts.some((chunk) => chunk.length <= 200 && chunk.includes(sentence))),
  ).toEqual([]);
  // The scripted vector counts a text's characters, which ties each vector to its chunk.
  expect(vectors.map((vector) => vector.reduce((sum, count) => sum + count))).toEqual(
    texts.map(({ length }) => length),
  );
});
