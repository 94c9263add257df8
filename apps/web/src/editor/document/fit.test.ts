import { analyze, BASE_TYPES, KINDS, type PortType, type Workflow } from '@weir/core';
import { expect, it } from 'vitest';
import { connect } from './edit-wires.ts';
import { fitKind } from './fit.ts';

it.each<PortType>([...BASE_TYPES, 'list<text>', 'list<image>'])(
  'offers for %s only kinds that can really be wired to it',
  (type) => {
    for (const kind of KINDS) {
      const fit = fitKind(kind, { given: type });
      if (!fit) continue;
      const alone: Workflow = {
        format: 1,
        name: '',
        inputs: { given: { type } },
        nodes: [{ id: 'new', kind, config: fit.config }],
      };
      const wired = connect(alone, analyze(alone).ports, { from: '$inputs.given', to: `new.${fit.input}` });
      expect(wired.edges).toHaveLength(1);
      expect(analyze(wired).problems.filter(({ edge }) => edge)).toEqual([]);
    }
  },
);

it('picks the settings that fit, and no kind that cannot', () => {
  expect(fitKind('TRANSFORM_EXTRACT', { given: 'file' })?.config).toEqual({ mode: 'document' });
  expect(fitKind('TRANSFORM_EXTRACT', { given: 'json' })?.config).toEqual({ mode: 'path' });
  expect(fitKind('AI_STT', { given: 'text' })).toBeUndefined();
  expect(fitKind('AI_TTS', { given: 'text', taken: { name: 'text', type: 'text' } })).toBeUndefined();
});
