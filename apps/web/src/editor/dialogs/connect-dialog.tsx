import { AFTER, INPUTS_ID, parsePortRef } from '@weir/core';
import { Cable, Plus, Unlink } from 'lucide-react';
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

/** Every wire that one port could have and does not, and a new node to take it. */
function choicesFrom(start: WireEnd, cards: Map<string, Card>, existing: Set<string>): Choice[] {
  const judge = judgeWiresFrom(currentWorkflow(), start);
  const isOutgoing = start.side === 'source';
  const wires = [...cards].flatMap(([id, card]) =>
    portsOn(card, isOutgoing ? 'target' : 'source').flatMap((port): Choice | [] => {
      const wire = wireBetween(start, id, port.name);
      if (existing.has(wireId(wire)) || judge(id, port)) return [];
      const isGate = (isOutgoing ? port : start.port).name === AFTER;
      return {
        key: wireId(wire),
        group: t(isGate ? 'connect.order' : isOutgoing ? 'connect.outgoing' : 'connect.incoming'),
        icon: <Cable />,
        label: wireLabel(wire),
        words: card.label,
        aside: <TypeTag type={(isOutgoing ? start.port : port).type} />,
        run: () => edit((workflow) => connect(workflow, useAnalysis.getState().ports, wire)),
      };
    }),
  );
  if (start.port.name === AFTER) return wires;
  const end = endLabel(`${start.node}.${start.port.name}`);
  const toNewNode: Choice = {
    key: `new ${start.side} ${start.port.name}`,
    group: t('command.addNode'),
    icon: <Plus />,
    label: isOutgoing ? `${end} → ${t('connect.newNode')}` : `${t('connect.newNode')} → ${end}`,
    run: () => openDialog({ name: 'add', destination: { start } }),
  };
  return [toNewNode, ...wires];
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
  const possible = (['source', 'target'] as const).flatMap((side) =>
    portsOn(card, side).flatMap((port) => choicesFrom({ node, side, port }, cards, existing)),
  );
  const removals = own.map(
    (wire): Choice => ({
      key: `remove ${wireId(wire)}`,
      group: t('connect.remove'),
      icon: <Unlink />,
      label: wireLabel(wire),
      words: t('connect.remove'),
      run: () => edit((workflow) => disconnect(workflow, [wireId(wire)])),
    }),
  );
  const isOrdering = ({ group }: Choice): boolean => group === t('connect.order');
  const choices = [...possible.filter((choice) => !isOrdering(choice)), ...removals, ...possible.filter(isOrdering)];
  return <ChoiceDialog title={t('connect.title', { name: cardTitle(node, card) })} choices={choices} />;
}
