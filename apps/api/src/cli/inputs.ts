import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import {
  type FileValue,
  isFileType,
  itemTypeOf,
  LIMITS,
  own,
  type PortType,
  type Values,
  type Workflow,
} from '@weir/core';
import mime from 'mime';
import { readJsonFile } from '../json-file.ts';
import { SetupError } from '../refusal.ts';
import { checkReadable, readTextFile } from '../text-file.ts';
import type { Client } from './client.ts';

export async function uploadFile(client: Client, path: string): Promise<FileValue> {
  await checkReadable(path, LIMITS.fileBytes);
  const type = mime.getType(path) ?? 'application/octet-stream';
  return client.upload(createReadStream(path), { name: basename(path), mime: type });
}

const HOW_TO_WRITE: Partial<Record<PortType, string>> = {
  number: 'Write a number such as 12 or 0.5.',
  boolean: 'Write true or false.',
};

async function fromFile(client: Client, type: PortType, path: string): Promise<unknown> {
  if (isFileType(type)) return uploadFile(client, path);
  if (type !== 'text') return (await readJsonFile(path)).value;
  return readTextFile(path, LIMITS.valueBytes).catch((error: Error) => {
    throw new SetupError(`${error.message} For text that begins with @, write @@.`);
  });
}

async function parseValue(client: Client, name: string, type: PortType, text: string): Promise<unknown> {
  if (/^@(?!@)/.test(text)) return fromFile(client, type, text.slice(1));
  if (type === 'text') return text.replace(/^@/, '');
  if (type === 'voice' && !text.startsWith('{')) return { id: text };
  try {
    return JSON.parse(type === 'boolean' ? text.toLowerCase() : text);
  } catch {
    const remedy = isFileType(type)
      ? `Write ${name}=@PATH.`
      : (HOW_TO_WRITE[type] ?? 'Write JSON, or @PATH of a JSON file.');
    throw new SetupError(`The input "${name}" must be ${type}, but it is "${text}". ${remedy}`);
  }
}

/** A list is given whole, as JSON or a JSON file, or item by item. */
async function parseInput(client: Client, name: string, type: PortType, texts: string[]): Promise<unknown> {
  const [first = ''] = texts;
  const item = itemTypeOf(type);
  const isWhole = !item || first.startsWith('[') || (!isFileType(item) && /^@(?!@).*\.json$/i.test(first));
  if (isWhole && texts.length === 1) return parseValue(client, name, type, first);
  if (!item) throw new SetupError(`The input "${name}" is given ${texts.length} times. Only a list can be.`);
  const items: unknown[] = [];
  for (const text of texts) items.push(await parseValue(client, name, item, text));
  return items;
}

/** Reads each `NAME=VALUE` by its input's type. Whether the values fit, and none is missing, is for Weir to say. */
export async function parseInputs(client: Client, workflow: Workflow, pairs: string[]): Promise<Values> {
  const given = new Map<string, string[]>();
  for (const pair of pairs) {
    const [, name, text] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined || text === undefined) throw new SetupError(`--input takes NAME=VALUE, not "${pair}".`);
    given.set(name, [...(given.get(name) ?? []), text]);
  }
  const inputs: [string, unknown][] = [];
  for (const [name, texts] of given) {
    const type = own(workflow.inputs, name)?.type;
    inputs.push([name, type ? await parseInput(client, name, type, texts) : null]);
  }
  return Object.fromEntries(inputs);
}
