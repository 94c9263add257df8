import { analyze, type Workflow } from '@weir/core';
import { expect, it } from 'vitest';
import { cardsOf } from './card.ts';
import { pointsOf } from './clear-wires.ts';
import { PREVIEW_HEIGHT, sizeOf } from './geometry.ts';
import { isTerminal, wiresOf } from './ids.ts';
import { arrange } from './layout.ts';

const captionToClip: Workflow = {
  format: 1,
  name: '',
  nodes: [
    { id: 'caption', kind: 'AI_STREAM', config: { prompt: 'A caption' } },
    { id: 'image', kind: 'AI_IMAGE', config: { prompt: '{{ text }}' } },
    { id: 'video', kind: 'AI_VIDEO', config: { prompt: '{{ text }}' } },
  ],
  edges: [
    { from: 'caption.text', to: 'image.text' },
    { from: 'caption.text', to: 'video.text' },
    { from: 'image.image', to: 'video.image' },
  ],
  outputs: { video: 'video.video', caption: 'caption.text' },
};

it('lays nodes out so that neither they nor their previews hide a wire that passes by', async () => {
  const cards = cardsOf(captionToClip, analyze(captionToClip), true);
  const positions = await arrange(captionToClip);
  const points = wiresOf(captionToClip).flatMap((wire) => pointsOf(wire, cards, positions));
  expect(points).not.toEqual([]);
  const hiding = [...cards].filter(([id, card]) => {
    const [{ x, y }, { width, height }] = [positions.get(id) ?? { x: 0, y: 0 }, sizeOf(card)];
    const bottom = y + height + (isTerminal(id) ? 0 : PREVIEW_HEIGHT);
    return points.some((at) => at.x > x && at.x < x + width && at.y > y && at.y < bottom);
  });
  expect(hiding.map(([id]) => id)).toEqual([]);
});
