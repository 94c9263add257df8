import { inputsOf, itemTypeOf, own, type PlanNode, type PortType, type Source, StoredValue } from '@weir/core';
import type { ReactNode } from 'react';
import { Stored } from '../values/stored.tsx';
import { ValueList } from '../values/value-view.tsx';
import type { RunView } from './run-view.ts';

export const typeOfSource = ({ facts }: RunView, { node, port }: Source): PortType | undefined =>
  node ? node.outputTypes.get(port) : own(facts.workflow.inputs, port)?.type;

/** What has arrived at a node, or at one of its items. */
export function UnitInputs({ run, node, item }: { run: RunView; node: PlanNode; item?: number }): ReactNode {
  const values = inputsOf(run.state, node, item);
  const each = item === undefined ? undefined : node.each;
  function typeOf(port: string): PortType | undefined {
    const from = node.incoming.find(({ toPort }) => toPort === port)?.from;
    const type = from && typeOfSource(run, from);
    return type && port === each ? itemTypeOf(type) : type;
  }
  const list = each && own(inputsOf(run.state, node), each);
  if (each && item !== undefined && list instanceof StoredValue) {
    return (
      <Stored stored={list}>
        {(items) => <ValueList values={{ ...values, [each]: (items as unknown[])[item] }} typeOf={typeOf} />}
      </Stored>
    );
  }
  return <ValueList values={values} typeOf={typeOf} />;
}
