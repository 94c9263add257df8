import clsx from 'clsx';
import { CircleAlert } from 'lucide-react';
import { createContext, type ReactNode, use, useId } from 'react';

interface ControlProps {
  id?: string;
  'aria-describedby'?: string;
  'aria-labelledby'?: string;
  'aria-invalid'?: boolean;
}

const FieldContext = createContext<ControlProps>({});

/** The attributes that tie a control to the `Field` around it. The kit's own controls already take them. */
export const useFieldControl = (): ControlProps => use(FieldContext);

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  /** Sits at the right of the label: a type, a small button. */
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** One control with its label, hint and error. */
export function Field({ label, hint, error, aside, className, children }: FieldProps): ReactNode {
  const id = useId();
  const control = {
    id,
    'aria-labelledby': `${id}-label`,
    'aria-describedby': error || hint ? `${id}-note` : undefined,
    'aria-invalid': error ? true : undefined,
  };
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1.5', className)}>
      <div className="flex items-center justify-between gap-2">
        <label id={`${id}-label`} htmlFor={id} className="text-xs font-medium">
          {label}
        </label>
        {aside}
      </div>
      <FieldContext value={control}>{children}</FieldContext>
      {error ? (
        <div id={`${id}-note`} className="flex gap-1.5 text-xs text-danger">
          <CircleAlert className="mt-px size-3.5" />
          <div className="min-w-0 wrap-break-word">{error}</div>
        </div>
      ) : (
        hint && (
          <div id={`${id}-note`} className="text-xs text-muted">
            {hint}
          </div>
        )
      )}
    </div>
  );
}
