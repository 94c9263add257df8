import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { useT } from './locales/index.ts';

const WIDTHS = { sm: 'max-w-md', md: 'max-w-xl', lg: 'max-w-3xl', full: 'h-full max-w-none' };

interface DialogProps {
  title: string;
  description?: ReactNode;
  size?: keyof typeof WIDTHS;
  /** No heading, padding or close button: the content fills the dialog. */
  bare?: boolean;
  /** The buttons at the bottom. */
  footer?: ReactNode;
  /** Makes the dialog a form, which Enter or a `type="submit"` button sends. */
  onSubmit?: () => void;
  onClose: () => void;
  children?: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({
  title,
  description,
  size = 'sm',
  bare,
  footer,
  onSubmit,
  onClose,
  children,
}: DialogProps): ReactNode {
  const t = useT();
  const [opener] = useState(document.activeElement);
  const Body = onSubmit ? 'form' : 'div';
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay
          className={clsx(
            'fixed inset-0 z-40 flex items-start justify-center bg-black/40 p-5',
            size !== 'full' && 'pt-[10vh]',
          )}
        >
          <Radix.Content
            {...(description ? {} : { 'aria-describedby': undefined })}
            // Escape belongs to the input method while it is composing.
            onEscapeKeyDown={(event) => event.isComposing && event.preventDefault()}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              // The dialog's action may have moved the focus on purpose.
              if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
            }}
            className={clsx('floating relative flex max-h-full w-full flex-col overflow-hidden', WIDTHS[size])}
          >
            <div className={bare ? 'sr-only' : 'px-5 pt-4 pr-12 pb-2'}>
              <Radix.Title className="text-base font-semibold wrap-break-word">{title}</Radix.Title>
              {description && <Radix.Description className="mt-1 text-muted">{description}</Radix.Description>}
            </div>
            <Body
              className="flex min-h-0 flex-1 flex-col"
              onSubmit={(event) => {
                event.preventDefault();
                event.stopPropagation();
                onSubmit?.();
              }}
            >
              <div
                className={clsx(
                  'flex min-h-0 flex-1 flex-col',
                  !bare && 'gap-4 overflow-y-auto px-5 pt-2 pb-5 empty:pb-0',
                )}
              >
                {children}
              </div>
              {footer && <div className="flex items-center justify-end gap-2 border-t px-5 py-3">{footer}</div>}
            </Body>
            {!bare && (
              <Radix.Close
                aria-label={t('close')}
                className="absolute top-3 right-3 rounded-lg p-2 text-muted hover:bg-hover"
              >
                <X />
              </Radix.Close>
            )}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
