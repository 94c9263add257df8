import { CATALOG } from './catalog.ts';
import type { HttpConnectionType } from './connection.ts';

export interface Preset {
  /** Also a good name for the connection. */
  id: string;
  label: string;
  type: HttpConnectionType;
  /** Missing where the type's default applies. */
  baseUrl?: string;
  /** The environment variables that usually hold its key. */
  keyVariables: string[];
  /** It runs on the user's own machine, and usually takes no key. */
  local: boolean;
}

const native = (type: HttpConnectionType, ...keyVariables: string[]): Preset => ({
  id: type,
  label: CATALOG[type].label,
  type,
  keyVariables,
  local: false,
});

const compatible = (id: string, label: string, baseUrl: string, ...keyVariables: string[]): Preset => ({
  id,
  label,
  type: 'openai-compatible',
  baseUrl,
  keyVariables,
  local: keyVariables.length === 0,
});

/** No preset names a model: providers retire them every few months. */
export const PRESETS: readonly Preset[] = [
  native('openai', 'OPENAI_API_KEY'),
  native('anthropic', 'ANTHROPIC_API_KEY'),
  native('google', 'GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY', 'GOOGLE_API_KEY'),
  native('dashscope', 'DASHSCOPE_API_KEY'),
  { ...native('dashscope'), id: 'dashscope-cn', label: 'DashScope (China)', baseUrl: 'https://dashscope.aliyuncs.com' },
  native('elevenlabs', 'ELEVENLABS_API_KEY'),
  native('replicate', 'REPLICATE_API_TOKEN'),
  native('fal', 'FAL_KEY', 'FAL_API_KEY'),
  compatible('openrouter', 'OpenRouter', 'https://openrouter.ai/api/v1', 'OPENROUTER_API_KEY'),
  compatible('deepseek', 'DeepSeek', 'https://api.deepseek.com/v1', 'DEEPSEEK_API_KEY'),
  compatible('groq', 'Groq', 'https://api.groq.com/openai/v1', 'GROQ_API_KEY'),
  compatible('mistral', 'Mistral', 'https://api.mistral.ai/v1', 'MISTRAL_API_KEY'),
  compatible('together', 'Together AI', 'https://api.together.xyz/v1', 'TOGETHER_API_KEY'),
  compatible('xai', 'xAI', 'https://api.x.ai/v1', 'XAI_API_KEY'),
  compatible('ollama', 'Ollama', 'http://127.0.0.1:11434/v1'),
  compatible('lmstudio', 'LM Studio', 'http://127.0.0.1:1234/v1'),
  compatible('llamacpp', 'llama.cpp', 'http://127.0.0.1:8080/v1'),
  compatible('vllm', 'vLLM', 'http://127.0.0.1:8000/v1'),
];

/** Beside `OPENAI_BASE_URL`, `OPENAI_API_KEY` holds the key of some other server. */
const isForElsewhere = (env: Record<string, string | undefined>, variable: string): boolean =>
  variable.endsWith('_API_KEY') && Boolean(env[variable.replace(/_API_KEY$/, '_BASE_URL')]);

/** The presets whose usual key is set, each with the name of the variable that holds it. */
export const presetsWithKeys = (env: Record<string, string | undefined>): { preset: Preset; variable: string }[] =>
  PRESETS.flatMap((preset) => {
    const variable = preset.keyVariables.find((name) => env[name]?.trim() && !isForElsewhere(env, name));
    return variable ? [{ preset, variable }] : [];
  });
