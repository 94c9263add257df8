import { type BaseType, isFileType, itemTypeOf, type PortType, type Values, type Workflow } from '@weir/core';

/** Stands where the value of a file that the snippet uploads goes. */
export class Upload {
  readonly variable: string;
  /** A file in the folder where the snippet runs. */
  readonly path: string;

  constructor(variable: string, path: string) {
    this.variable = variable;
    this.path = path;
  }
}

const EXTENSIONS: Partial<Record<BaseType, string>> = { file: 'pdf', image: 'png', audio: 'mp3', video: 'mp4' };

const SAMPLES: Partial<Record<BaseType, unknown>> = {
  text: 'Hello',
  number: 1,
  boolean: true,
  json: {},
  embedding: { model: 'model', dimensions: 2, texts: ['Hello'], vectors: [[1, 0]] },
  voice: { id: 'VOICE_ID' },
};

/** A longer default would bury the snippet, and leaving it out has the same effect. */
const MAX_DEFAULT_CHARACTERS = 400;

/** A value for each input: its default, or else a sample of its type. */
export function sampleInputs({ inputs: declared = {} }: Workflow): { inputs: Values; uploads: Upload[] } {
  const uploads: Upload[] = [];
  function sample(name: string, type: PortType): unknown {
    const item = itemTypeOf(type);
    if (item) return [sample(name, item)];
    if (!isFileType(type)) return SAMPLES[type as BaseType];
    const upload = new Upload(`file${uploads.length + 1}`, `${name}.${EXTENSIONS[type as BaseType]}`);
    uploads.push(upload);
    return upload;
  }
  const entries = Object.entries(declared).flatMap(([name, { type, default: given }]): [string, unknown][] => {
    if (given === undefined) return [[name, sample(name, type)]];
    return JSON.stringify(given).length > MAX_DEFAULT_CHARACTERS ? [] : [[name, given]];
  });
  return { inputs: Object.fromEntries(entries), uploads };
}
