import type { Workflow } from '@weir/core';
import { expect, test } from 'vitest';
import { fitting, missingInputs, withoutDefaults } from './inputs.ts';

const workflow: Workflow = {
  format: 1,
  name: '',
  nodes: [],
  inputs: {
    topic: { type: 'text', default: 'tides' },
    report: { type: 'file', default: { id: 'f' } },
    count: { type: 'number' },
  },
};

test('a default is not remembered, even once the server has filled in its file', () => {
  const report = { id: 'f', mime: 'application/pdf', size: 1, sha256: '' };
  expect(withoutDefaults(workflow, { topic: 'tides', report, count: 0 })).toEqual({ count: 0 });
  expect(withoutDefaults(workflow, { topic: '', report: { ...report, id: 'g' } })).toMatchObject({
    topic: '',
    report: { id: 'g' },
  });
});

test('a value whose input has gone or changed type is dropped, and asked for again', () => {
  const values = fitting(workflow, { topic: 'rivers', count: 'three', constructor: 1 });
  expect(values).toEqual({ topic: 'rivers' });
  expect(missingInputs(workflow, values)).toEqual(['count']);
});
