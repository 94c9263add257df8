import { KINDS } from '@weir/core';
import type { ReactNode } from 'react';
import { isTerminal } from '../../canvas/ids.ts';
import { KindIcon, kindText } from '../../canvas/kind-look.tsx';
import { cardTitle } from '../../canvas/scene.ts';
import { useLanguage } from '../../i18n/language.ts';
import { Kbd } from '../../ui/kbd.tsx';
import { focusNode, sceneNodes } from '../camera.ts';
import { COMMAND_IDS, COMMANDS, mayCommand, runCommand } from '../commands/commands.ts';
import { useT } from '../locales/index.ts';
import { select } from '../view-store.ts';
import { type Choice, ChoiceDialog } from './choice-dialog.tsx';
import { kindChoice } from './kind-picker.tsx';

/** One search over the workflow's nodes, the editor's commands and the kinds to add. */
export function CommandPalette(): ReactNode {
  const t = useT();
  const language = useLanguage();
  const nodes = sceneNodes().flatMap(({ id, type, data }): Choice | [] => {
    if (type !== 'card') return [];
    const kind = isTerminal(id) ? '' : kindText(data.kind, language).label;
    return {
      key: `node ${id}`,
      group: t('find.nodes'),
      icon: <KindIcon kind={data.kind} className="size-6" />,
      label: cardTitle(id, data),
      help: data.summary ?? kind,
      words: `${id} ${kind} ${data.summary ?? ''}`,
      run() {
        select([id]);
        void focusNode(id);
      },
    };
  });
  const commands = COMMAND_IDS.filter((id) => id !== 'commands' && mayCommand(id)).map((id): Choice => {
    const { icon: Icon, keys: [shortcut] = [] } = COMMANDS[id];
    return {
      key: `command ${id}`,
      group: t('find.commands'),
      icon: <Icon className="mx-1" />,
      label: t(`command.${id}`),
      words: id,
      aside: shortcut && <Kbd shortcut={shortcut} />,
      run: () => runCommand(id),
    };
  });
  const kinds = (mayCommand('addNode') ? KINDS : []).map((kind) => ({
    ...kindChoice(kind),
    group: t('command.addNode'),
  }));
  return <ChoiceDialog title={t('command.commands')} choices={[...nodes, ...commands, ...kinds]} />;
}
