import type { FileValue } from '@weir/core';
import type { InputFile } from '../../providers/capabilities.ts';
import type { Attempt, Executor } from '../attempt.ts';
import { callInline } from './inline-call.ts';
import { runTask } from './outside-task.ts';
import { render } from './render.ts';
import { saveMedia } from './save-media.ts';
import { partOf, targetOf } from './target.ts';

async function subjectOf(attempt: Attempt<'AI_IMAGE' | 'AI_VIDEO'>): Promise<{ prompt: string; image?: InputFile }> {
  const { services, node, inputs } = attempt;
  const image = inputs.image ? await services.artifacts.local(inputs.image as FileValue) : undefined;
  return { prompt: await render(attempt, node.config.prompt), image };
}

export const image: Executor<'AI_IMAGE'> = async (attempt) => {
  const target = await targetOf(attempt, 'image');
  const { size, seed } = attempt.node.config;
  const describe = async () => ({ ...(await subjectOf(attempt)), model: target.model, size, seed });
  if (target.mode === 'task')
    return { image: await runTask(attempt, target, await partOf(target, 'imageTask'), describe) };

  const [images, request] = [await partOf(target, 'image'), await describe()];
  return callInline(attempt, target, {
    prompt: request.prompt,
    send: (call) => images.draw(request, call),
    accept: async ({ bytes }) => ({ image: await saveMedia(attempt, 'image', [bytes]) }),
  });
};

export const video: Executor<'AI_VIDEO'> = async (attempt) => {
  const target = await targetOf(attempt, 'video');
  const { durationSeconds, aspectRatio } = attempt.node.config;
  const describe = async () => ({ ...(await subjectOf(attempt)), model: target.model, durationSeconds, aspectRatio });
  return { video: await runTask(attempt, target, await partOf(target, 'videoTask'), describe) };
};
