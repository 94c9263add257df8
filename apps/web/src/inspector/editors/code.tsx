import { Maximize2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ForRole } from '../../accounts/for-role.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { DraftError } from '../../values/draft-input.tsx';
import { CodeEditor, type CodeEditorProps } from '../code/code-editor.tsx';
import { currentInputShapes } from '../code/known.ts';
import { objectOf } from '../code/scope.ts';
import { useT } from '../locales/index.ts';
import { type EditorProps, textOf } from './props.ts';
import { TemplatePreview } from './template-preview.tsx';

/** An editor that can also be opened large. `children` follow it in both places. */
function LongCode({
  node,
  label,
  value,
  bounds,
  faults,
  main,
  onChange,
  syntax,
  children,
}: EditorProps & Pick<CodeEditorProps, 'syntax'> & { children?: ReactNode }): ReactNode {
  const t = useT();
  const [enlarged, setEnlarged] = useState(false);
  const close = (): void => setEnlarged(false);
  const editor = {
    syntax,
    value: textOf(value ?? bounds.default),
    scope: () => objectOf(currentInputShapes(node.id)),
    // A setting that has a default would fall back to it if it were cleared.
    onChange: (text: string) => onChange(text || (bounds.default ? '' : undefined)),
  };
  return (
    <>
      <div className="relative">
        <CodeEditor {...editor} size={main ? 'block' : 'short'} />
        <IconButton
          icon={Maximize2}
          size="sm"
          label={t('enlarge', { name: label })}
          className="absolute -top-7 right-0 *:size-3.5!"
          onClick={() => setEnlarged(true)}
        />
      </div>
      {children}
      {enlarged && (
        <Dialog
          title={`${label} · ${node.label ?? node.id}`}
          size="lg"
          onClose={close}
          footer={<Button onClick={close}>{t('done')}</Button>}
        >
          <div className="flex flex-col gap-2">
            <CodeEditor {...editor} size="fill" label={label} autoFocus />
            <DraftError error={faults[0]?.message} />
            {children}
          </div>
        </Dialog>
      )}
    </>
  );
}

export function TemplateEditor(props: EditorProps): ReactNode {
  const { node, value, bounds } = props;
  return (
    <LongCode {...props} syntax="template">
      <ForRole least="editor">
        <TemplatePreview node={node} template={textOf(value ?? bounds.default)} />
      </ForRole>
    </LongCode>
  );
}

export const ScriptEditor = (props: EditorProps): ReactNode => <LongCode {...props} syntax="javascript" />;

export function JsonPathEditor({ node, value, onChange }: EditorProps): ReactNode {
  return (
    <CodeEditor
      syntax="jsonpath"
      size="line"
      value={textOf(value)}
      scope={() => objectOf({ $: currentInputShapes(node.id).input ?? {} })}
      onChange={(text) => onChange(text || undefined)}
    />
  );
}

export function RegexEditor({ value, onChange }: EditorProps): ReactNode {
  return (
    <CodeEditor syntax="plain" size="line" value={textOf(value)} onChange={(text) => onChange(text || undefined)} />
  );
}
