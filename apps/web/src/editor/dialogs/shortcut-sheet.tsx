import type { ReactNode } from 'react';
import { Dialog } from '../../ui/dialog.tsx';
import { Kbd } from '../../ui/kbd.tsx';
import { COMMAND_IDS, COMMANDS } from '../commands/commands.ts';
import { useT } from '../locales/index.ts';
import { closeDialog } from './dialog-store.ts';

export function ShortcutSheet(): ReactNode {
  const t = useT();
  const rows = [
    ...COMMAND_IDS.map((id) => [t(`command.${id}`), COMMANDS[id].keys?.[0]]),
    // These belong to the browser and to React Flow.
    [t('keys.copy'), 'Mod+C'],
    [t('keys.cut'), 'Mod+X'],
    [t('keys.paste'), 'Mod+V'],
    [t('keys.next'), 'Tab'],
    [t('keys.edit'), 'Enter'],
    [t('keys.back'), 'Escape'],
    [t('keys.move'), 'ArrowLeft+ArrowUp+ArrowDown+ArrowRight'],
    [t('keys.boxSelect'), `Shift+${t('keys.drag')}`],
    [t('keys.addToSelection'), `Shift+${t('keys.click')}`],
    [t('keys.addHere'), t('keys.doubleClick')],
  ];
  return (
    <Dialog size="lg" title={t('command.shortcuts')} onClose={closeDialog}>
      <dl className="columns-2 gap-10">
        {rows.map(
          ([label, shortcut]) =>
            shortcut && (
              <div
                key={label}
                className="flex h-7.5 break-inside-avoid items-center justify-between gap-4 border-b border-line/60"
              >
                <dt className="truncate">{label}</dt>
                <dd className="flex text-muted">
                  <Kbd shortcut={shortcut} />
                </dd>
              </div>
            ),
        )}
      </dl>
    </Dialog>
  );
}
