import type { FileValue, UnitState } from '@weir/core';
import type { Call, TextRequest, TextResult, Turn } from '../../providers/capabilities.ts';
import type { Executor } from '../attempt.ts';
import { sandboxLimits } from '../timeouts.ts';
import { acceptReply } from './accept-reply.ts';
import { DeltaStream } from './delta-stream.ts';
import { claimDistinct } from './distinct.ts';
import { callInline } from './inline-call.ts';
import { render } from './render.ts';
import { partOf, targetOf } from './target.ts';

/** After a rejection the model sees its reply and what was wrong with it. Only the latest, so requests do not grow. */
function conversation(prompt: string, { rejection }: UnitState): Turn[] {
  if (!rejection) return [{ role: 'user', text: prompt }];
  const feedback = `Your last reply was rejected:\n${rejection.reason}\n\nGive the whole reply again, with that mended.`;
  if (rejection.reply === undefined) return [{ role: 'user', text: `${prompt}\n\n${feedback}` }];
  return [
    { role: 'user', text: prompt },
    { role: 'assistant', text: rejection.reply },
    { role: 'user', text: feedback },
  ];
}

export const generate: Executor<'AI_GENERATE' | 'AI_STREAM'> = async (attempt) => {
  const { services, node, unit, inputs } = attempt;
  const { prompt, system, schema, temperature, topP, maxTokens, seed } = node.config;
  const target = await targetOf(attempt, 'text');
  const { connection, model } = target;
  const text = await partOf(target, 'text');
  const request: TextRequest = {
    ...{ model, schema, temperature, topP, maxTokens, seed },
    system: system ? await render(attempt, system) : undefined,
    messages: conversation(await render(attempt, prompt), unit),
    attachment: inputs.attachment ? await services.artifacts.local(inputs.attachment as FileValue) : undefined,
  };

  async function stream(call: Call, heard: () => void): Promise<TextResult> {
    const deltas = new DeltaStream(connection.secrets, (delta) => {
      heard();
      attempt.report({ type: 'NODE_PROGRESS', delta });
    });
    let result: TextResult | undefined;
    try {
      result = await text.generate({ ...request, onDelta: (token) => deltas.push(token) }, call);
      return result;
    } finally {
      deltas.close(result !== undefined);
    }
  }

  return callInline(attempt, target, {
    prompt: request.messages.at(-1)?.text,
    send: node.kind === 'AI_STREAM' ? stream : (call) => text.generate(request, call),
    async accept(result, job) {
      const reply = { ...result, text: connection.redact(result.text) };
      job.update({ reply: reply.text });
      const outputs = await acceptReply(services.sandbox, reply, node.config, inputs, sandboxLimits(attempt));
      await claimDistinct(attempt, outputs);
      return outputs;
    },
  });
};
