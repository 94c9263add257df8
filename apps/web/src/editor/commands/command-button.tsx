import type { ReactNode } from 'react';
import { IconButton } from '../../ui/button.tsx';
import { useT } from '../locales/index.ts';
import { COMMANDS, type CommandId, runCommand } from './commands.ts';

export function CommandButton({ id, disabled }: { id: CommandId; disabled?: boolean }): ReactNode {
  const { icon, keys } = COMMANDS[id];
  return (
    <IconButton
      icon={icon}
      label={useT()(`command.${id}`)}
      shortcut={keys?.[0]}
      disabled={disabled}
      onClick={() => runCommand(id)}
    />
  );
}
