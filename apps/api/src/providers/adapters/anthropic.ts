import { createAnthropic } from '@ai-sdk/anthropic';
import { z } from 'zod';
import type { Provider } from '../capabilities.ts';
import { type Account, HttpClient } from '../http/client.ts';
import { sdkText } from '../sdk/text.ts';

const modelsSchema = z.object({ data: z.array(z.object({ id: z.string(), display_name: z.string().optional() })) });

export function open(account: Account): Provider {
  const http = new HttpClient(account, { header: 'x-api-key' });
  return {
    text: sdkText(http, (settings, { model }) => createAnthropic(settings)(model)),
    async listModels(call) {
      const request = { url: '/models?limit=1000', headers: { 'anthropic-version': '2023-06-01' } };
      const { data } = await http.json(request, modelsSchema, call);
      return data.map(({ id, display_name }) => ({ id, label: display_name, capabilities: ['text'] }));
    },
  };
}
