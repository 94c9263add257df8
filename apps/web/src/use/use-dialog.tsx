import type { Workflow } from '@weir/core';
import { type ReactNode, useState } from 'react';
import { runCommand } from '../editor/commands/commands.ts';
import { useDocument } from '../editor/document/document-store.ts';
import { useVersion, useVersions } from '../editor/versions/use-versions.ts';
import { Button } from '../ui/button.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { ErrorState, Notice, Spinner } from '../ui/states.tsx';
import { Tab, TabList, TabPanel, Tabs } from '../ui/tabs.tsx';
import { useT } from './locales/index.ts';
import { sampleInputs } from './sample-inputs.ts';
import { type Language, SNIPPETS } from './snippets.ts';

const LANGUAGES = Object.keys(SNIPPETS) as Language[];

function Snippets({ workflow }: { workflow: Workflow }): ReactNode {
  const t = useT();
  const workflowId = useDocument(({ id }) => id);
  const [language, setLanguage] = useState<Language>('curl');
  const code = SNIPPETS[language]({ origin: location.origin, workflowId, workflow });
  const files = sampleInputs(workflow).uploads.map(({ path }) => path);
  return (
    <Tabs value={language} onValueChange={(value) => setLanguage(value as Language)} className="flex min-h-0 flex-col">
      <div className="flex items-center border-b">
        <TabList aria-label={t('language')} className="flex-1 border-b-0">
          {LANGUAGES.map((name) => (
            <Tab key={name} value={name}>
              {name}
            </Tab>
          ))}
        </TabList>
        <CopyButton text={`${code}\n`} label={t('copy')} />
      </div>
      <p className="my-3 text-muted">
        {t(`how.${language}`)} {files.length > 0 && t('files', { files: files.join(', ') })}
      </p>
      {LANGUAGES.map((name) => (
        <TabPanel key={name} value={name} className="min-h-24 overflow-auto rounded-lg border bg-hover p-3">
          <pre className="w-fit font-mono text-xs">{code}</pre>
        </TabPanel>
      ))}
    </Tabs>
  );
}

/** How to run the open workflow from a program. */
export function UseDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useT();
  const draft = useDocument(({ workflow }) => workflow);
  const versions = useVersions();
  const version = versions.data?.versions[0]?.version;
  const published = useVersion(version);
  const failed = [versions, published].find(({ error }) => error);
  const isUnpublished = versions.isSuccess && version === undefined;
  const workflow = isUnpublished ? draft : published.data?.workflow;

  function publish(): void {
    onClose();
    runCommand('publish');
  }

  const links = (
    <p className="flex flex-1 gap-4">
      <a className="link" href="/access/keys" target="_blank" rel="noopener">
        {t('keys')}
      </a>
      <a className="link" href="/api/openapi.json" target="_blank" rel="noopener">
        {t('openapi')}
      </a>
    </p>
  );
  return (
    <Dialog
      title={t('title')}
      description={version && t('runsVersion', { version })}
      size="lg"
      footer={links}
      onClose={onClose}
    >
      {isUnpublished && (
        <Notice
          tone="warn"
          actions={
            <Button size="sm" onClick={publish}>
              {t('publish')}
            </Button>
          }
        >
          {t('unpublished')}
        </Notice>
      )}
      {failed ? (
        <ErrorState error={failed.error} onRetry={failed.refetch} />
      ) : workflow ? (
        <Snippets workflow={workflow} />
      ) : (
        <Spinner />
      )}
    </Dialog>
  );
}
