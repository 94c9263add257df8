import { definitionOf, KINDS, type Kind } from '@weir/core';
import type { ReactNode } from 'react';
import { KindIcon, kindText } from '../../canvas/kind-look.tsx';
import { typeName } from '../../canvas/wire-rules.ts';
import { currentLanguage } from '../../i18n/language.ts';
import { addNodeOfKind, needOf } from '../commands/add-node.ts';
import { fitKind, type Need } from '../document/fit.ts';
import { kindWords } from '../kind-search.ts';
import { t } from '../locales/index.ts';
import { type Choice, ChoiceDialog } from './choice-dialog.tsx';
import type { Destination } from './dialog-store.ts';

export function kindChoice(kind: Kind, destination?: Destination): Choice {
  const { label, help } = kindText(kind, currentLanguage());
  return {
    key: kind,
    group: t(`family.${definitionOf(kind).family}`),
    icon: <KindIcon kind={kind} className="size-6" />,
    label,
    help,
    words: kindWords(kind, currentLanguage()),
    run: () => addNodeOfKind(kind, destination),
  };
}

function titleFor({ given, taken }: Need): string {
  if (given && taken) return t('add.insert');
  if (given && given !== 'any') return t('add.taking', { type: given });
  return taken && taken.type !== 'any' ? t('add.giving', { type: typeName(taken) }) : t('command.addNode');
}

/** The kinds that fit where the new node is going. */
export function KindPicker({ destination }: { destination: Destination }): ReactNode {
  const need = needOf(destination);
  const choices = KINDS.filter((kind) => fitKind(kind, need)).map((kind) => kindChoice(kind, destination));
  return <ChoiceDialog title={titleFor(need)} choices={choices} />;
}
