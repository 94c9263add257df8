import { AFTER, INPUTS_ID, parsePortRef, portRef } from '@weir/core';
import { BetweenVerticalStart, Cable, Plus, Unlink } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Card, CardPort } from '../../canvas/card.ts';
import { isTerminal, OUTPUTS_ID, SPARE, type Wire, wireId, wiresOf } from '../../canvas/ids.ts';
import { t as tCanvas } from '../../canvas/locales/index.ts';
import { TypeTag } from '../../canvas/port-look.tsx';
import { cardTitle } from '../../canvas/scene.ts';
import { judgeWiresFrom, type WireEnd, wireBetween } from '../../canvas/wire-rules.ts';
import { useAnalysis } from '../analysis-store.ts';
import { sceneNodes } from '../camera.ts';
import { currentWorkflow, edit } from '../document/document-store.ts';
import { connect, disconnect } from '../document/edit-wires.ts';
import { t } from '../locales/index.ts';
import { type Choice, ChoiceDialog } from './choice-dialog.tsx';
import { openDialog } from './dialog-store.ts';

function endLabel(ref: string): string {
  const { node, port } = parsePortRef(ref);
  const owner = isTerminal(node) ? tCanvas(node === INPUTS_ID ? 'inputs' : 'outputs') : node;
  return port === SPARE ? `${owner} (${tCanvas(node === OUTPUTS_ID ? 'newOutput' : 'newInput')})` : `${owner}.${port}`;
}

const wireLabel = ({ from, to }: Wire): string => `${endLabel(from)} → ${endLabel(to)}`;

const portsOn = ({ inputs, outputs, gate }: Card, side: WireEnd['side']): CardPort[] =>
  (side === 'source' ? outputs : gate ? [...inputs, gate] : inputs).filter(({ missing }) => !missing);

/** In the order that they are listed. */
const GROUPS = ['incoming', 'outgoing', 'add', 'replacing', 'insert', 'remove', 'order'] as const;
type WireChoice = Omit<Choice, 'group'> & { group: (typeof GROUPS)[number] };

/** Every wire that one port could have and does not, and a new node to take it. */
function choicesFrom(
  start: WireEnd & { port: CardPort },
  cards: Map<string, Card>,
  existing: Set<string>,
): WireChoice[] {
  const judge = judgeWiresFrom(currentWorkflow(), start);
  const isOutgoing = start.side === 'source';
  const wires = [...cards].flatMap(([id, card]) =>
    portsOn(card, isOutgoing ? 'target' : 'source').flatMap((port): WireChoice | [] => {
      const wire = wireBetween(start, id, port.name);
      if (existing.has(wireId(wire)) || judge(id, port)) return [];
      const [output, input] = isOutgoing ? [start.port, port] : [port, start.port];
      return {
        key: wireId(wire),
        group: input.name === AFTER ? 'order' : input.wired ? 'replacing' : isOutgoing ? 'outgoing' : 'incoming',
        icon: <Cable />,
        label: wireLabel(wire),
        words: card.label,
        aside: <TypeTag type={output.type} />,
        run: () => edit((workflow) => connect(workflow, useAnalysis.getState().ports, wire)),
      };
    }),
  );
  if (start.port.name === AFTER) return wires;
  const end = endLabel(portRef(start.node, start.port.name));
  return wires.concat({
    key: `new ${start.side} ${start.port.name}`,
    group: 'add',
    icon: <Plus />,
    label: isOutgoing ? `${end} → ${t('connect.newNode')}` : `${t('connect.newNode')} → ${end}`,
    run: () => openDialog({ name: 'add', destination: { start } }),
  });
}

function choicesOn(wire: Wire): WireChoice[] {
  const choice = (group: 'insert' | 'remove', icon: ReactNode, run: () => void): WireChoice => ({
    key: `${group} ${wireId(wire)}`,
    group,
    icon,
    label: wireLabel(wire),
    words: t(`connect.${group}`),
    run,
  });
  return [
    choice('insert', <BetweenVerticalStart />, () => openDialog({ name: 'add', destination: { into: wire } })),
    choice('remove', <Unlink />, () => edit((workflow) => disconnect(workflow, [wireId(wire)]))),
  ];
}

/** Wiring by keyboard: all the wires that a node could have, and those that it has. */
export function ConnectDialog({ node }: { node: string }): ReactNode {
  const cards = new Map(sceneNodes().flatMap(({ id, type, data }) => (type === 'card' ? [[id, data] as const] : [])));
  const card = cards.get(node);
  if (!card) return null;
  const own = wiresOf(currentWorkflow()).filter(({ from, to }) =>
    [from, to].some((ref) => parsePortRef(ref).node === node),
  );
  const existing = new Set(own.map(wireId));
  const choices = (['source', 'target'] as const)
    .flatMap((side) => portsOn(card, side).flatMap((port) => choicesFrom({ node, side, port }, cards, existing)))
    .concat(own.flatMap(choicesOn));
  const listed = GROUPS.flatMap((name) => {
    const group = t(`connect.${name}`);
    return choices.filter((choice) => choice.group === name).map((choice) => ({ ...choice, group }));
  });
  return <ChoiceDialog title={t('connect.title', { name: cardTitle(node, card) })} choices={listed} />;
}
