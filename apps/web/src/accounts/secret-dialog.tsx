import type { ReactNode } from 'react';
import { SIGN_IN_PATH } from '../api/sign-in-path.ts';
import { Button } from '../ui/button.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Field } from '../ui/field.tsx';
import { Input } from '../ui/input.tsx';
import { Notice } from '../ui/states.tsx';
import { useT } from './locales/index.ts';

interface SecretDialogProps {
  title: string;
  description: string;
  label: string;
  secret: string;
  onClose: () => void;
  children?: ReactNode;
}

/** Shows a key or a link, this one time. */
export function SecretDialog({ label, secret, children, ...dialog }: SecretDialogProps): ReactNode {
  const t = useT();
  const done = (
    <Button variant="primary" onClick={dialog.onClose}>
      {t('done')}
    </Button>
  );
  return (
    <Dialog size="md" footer={done} {...dialog}>
      <Field label={label} hint={t('shownOnce')}>
        <div className="flex items-center gap-2">
          <Input readOnly value={secret} className="font-mono" onFocus={(event) => event.target.select()} />
          <CopyButton text={secret} />
        </div>
      </Field>
      {children}
    </Dialog>
  );
}

interface LinkDialogProps extends Omit<SecretDialogProps, 'label' | 'secret'> {
  /** The origin is the server's public address, where it has one. */
  link: { token: string; origin?: string };
}

export function LinkDialog({ link: { token, origin = location.origin }, ...dialog }: LinkDialogProps): ReactNode {
  const t = useT();
  const isLocal = ['127.0.0.1', 'localhost', '[::1]'].includes(new URL(origin).hostname);
  return (
    <SecretDialog label={t('link')} secret={`${origin}${SIGN_IN_PATH}#${token}`} {...dialog}>
      {isLocal && <Notice>{t('localLink')}</Notice>}
    </SecretDialog>
  );
}
