import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Input, SearchInput, Select } from '../../ui/input.tsx';
import { useStatusLabel } from '../../ui/status-badge.tsx';
import { useT } from '../locales/index.ts';
import { shortId } from '../run-labels.tsx';
import { type RunsSearch, SPANS, STATE_FILTERS } from '../search.ts';
import { WorkflowSelect } from '../workflow-select.tsx';
import { isNarrowed } from './filter.ts';

interface RunFiltersProps {
  search: RunsSearch;
  onChange: (search: RunsSearch) => void;
}

const localMinute = (atMs: number): string =>
  new Date(atMs - new Date(atMs).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

function TimeInput(props: { label: string; atMs?: number; onChange: (atMs?: number) => void }): ReactNode {
  const { label, atMs, onChange } = props;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the kit's Input is an input
    <label className="flex items-center gap-2 whitespace-nowrap text-muted">
      {label}
      <Input
        type="datetime-local"
        max="9999-12-31T23:59"
        // Not controlled: a year that is half typed is no time yet, and must not be wiped.
        defaultValue={atMs === undefined ? '' : localMinute(atMs)}
        onChange={({ target: { value } }) => onChange(Date.parse(value) > 0 ? Date.parse(value) : undefined)}
      />
    </label>
  );
}

export function RunFilters({ search, onChange }: RunFiltersProps): ReactNode {
  const t = useT();
  const statusLabel = useStatusLabel();
  const { view, status, workflowId, batchId, dryRun, last, since, until } = search;
  // The address follows a moment after each key, which is too late for a text field.
  const [typed, setTyped] = useState<string>();
  const [choseTimes, setChoseTimes] = useState(false);
  const hasTimes = choseTimes || since !== undefined || until !== undefined;
  const set = (change: RunsSearch): void => onChange({ ...search, ...change });

  function chooseTime(choice: string): void {
    setChoseTimes(choice === 'custom');
    set({ last: SPANS.find((span) => span === choice), since: undefined, until: undefined });
  }

  return (
    <div className="flex flex-wrap gap-2">
      <SearchInput
        label={t('searchById')}
        className="w-52"
        maxLength={200}
        spellCheck={false}
        value={typed ?? search.search ?? ''}
        onBlur={() => setTyped(undefined)}
        onChange={({ target: { value } }) => {
          setTyped(value);
          set({ search: value || undefined });
        }}
      />
      <Select
        aria-label={t('state')}
        className="w-32"
        value={status ?? ''}
        onChange={({ target: { value } }) => set({ status: (value as RunsSearch['status']) || undefined })}
      >
        <option value="">{t('anyState')}</option>
        {STATE_FILTERS.map((state) => (
          <option key={state} value={state}>
            {state === 'LIVE' ? t('notEnded') : statusLabel(state)}
          </option>
        ))}
      </Select>
      <WorkflowSelect value={workflowId} onChange={(id) => set({ workflowId: id })} />
      <Select
        aria-label={t('time')}
        className="w-36"
        value={hasTimes ? 'custom' : (last ?? '')}
        onChange={(event) => chooseTime(event.target.value)}
      >
        <option value="">{t('anyTime')}</option>
        {SPANS.map((span) => (
          <option key={span} value={span}>
            {t(`last.${span}`)}
          </option>
        ))}
        <option value="custom">{t('customTime')}</option>
      </Select>
      <Select
        aria-label={t('dryOrReal')}
        className="w-36"
        value={String(dryRun ?? '')}
        onChange={({ target: { value } }) => set({ dryRun: value ? value === 'true' : undefined })}
      >
        <option value="">{t('dryAndReal')}</option>
        <option value="false">{t('realRuns')}</option>
        <option value="true">{t('dryRuns')}</option>
      </Select>
      {batchId && (
        <Button icon={X} onClick={() => set({ batchId: undefined })}>
          {t('batchNamed', { id: shortId(batchId) })}
        </Button>
      )}
      {isNarrowed(search) && (
        <Button
          variant="ghost"
          onClick={() => {
            setChoseTimes(false);
            onChange({ view });
          }}
        >
          {t('clearFilters')}
        </Button>
      )}
      {hasTimes && (
        <div className="flex basis-full gap-3">
          <TimeInput label={t('from')} atMs={since} onChange={(atMs) => set({ since: atMs })} />
          <TimeInput label={t('to')} atMs={until} onChange={(atMs) => set({ until: atMs })} />
        </div>
      )}
    </div>
  );
}
