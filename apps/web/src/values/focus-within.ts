const INVALID = '[aria-invalid="true"]';
const CONTROL = 'input, textarea, select, [contenteditable], [role="combobox"]';

/** Puts the cursor in the control that most needs it, opening the section around it if that is closed. */
export function focusWithin(area: Element | null | undefined, selectText = false): void {
  const control = [INVALID, CONTROL, 'button'].map((kind) => area?.querySelector<HTMLElement>(kind)).find(Boolean);
  if (!control) return;
  const section = control.closest('details');
  if (section) section.open = true;
  control.focus();
  if (selectText && control instanceof HTMLInputElement) control.select();
}
