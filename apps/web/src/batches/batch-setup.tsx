import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { CircleCheck, FlaskConical, LoaderCircle, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { DEFAULT_ROWS_AT_ONCE, MAX_ROWS_AT_ONCE } from '../../../api/src/batches/limits.ts';
import { api, type Inputs } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { errorMessage } from '../ui/error-message.ts';
import { Input } from '../ui/input.tsx';
import { Notice, Spinner } from '../ui/states.tsx';
import { rowCount } from './batch.ts';
import { type Choices, ColumnMatcher, Problems } from './column-matcher.tsx';
import { useT } from './locales/index.ts';

interface BatchSetupProps {
  source: Omit<Inputs['batches']['preview'], 'reading'>;
  /** The ids of attached files, by name. */
  files: Record<string, string>;
}

/** From a workflow and an uploaded file to a started batch: the preview, its corrections, and the start. */
export function BatchSetup({ source, files }: BatchSetupProps): ReactNode {
  const t = useT();
  const navigate = useNavigate();
  const [choices, setChoices] = useState<Choices>({});
  const [rowsAtOnce, setRowsAtOnce] = useState(String(DEFAULT_ROWS_AT_ONCE));
  const request = { ...source, reading: { ...choices, files } };
  const check = useQuery({
    queryKey: ['batch preview', request],
    // A refusal is kept as data, so that the controls that led to it stay on the page.
    queryFn: () =>
      api.batches.preview.mutate(request).then(
        (preview) => ({ preview, refusal: undefined }),
        (refusal: unknown) => ({ preview: undefined, refusal }),
      ),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const [preview, setPreview] = useState(check.data?.preview);
  if (check.data?.preview && check.data.preview !== preview) setPreview(check.data.preview);
  const start = useMutation({
    mutationFn: (dryRun: boolean) => api.batches.start.mutate({ ...request, dryRun, rowsAtOnce: Number(rowsAtOnce) }),
    onSuccess: ({ id }) => navigate({ to: '/batches/$batchId', params: { batchId: id } }),
  });

  const error = check.data?.refusal ?? start.error;
  const failure = error ? <Notice tone="danger">{errorMessage(error)}</Notice> : null;
  if (!preview) return failure ?? <Spinner className="h-32" />;
  const isReady = !check.isFetching && check.data?.preview?.problemCount === 0;
  return (
    <>
      <ColumnMatcher preview={preview} choices={choices} onChange={setChoices} />
      {preview.problemCount > 0 && <Problems preview={preview} />}
      {failure}
      <form
        className="sticky bottom-0 -my-3 flex items-center gap-2 bg-page py-3"
        onSubmit={(event) => {
          event.preventDefault();
          start.mutate((event.nativeEvent as SubmitEvent).submitter?.dataset.dry !== undefined);
        }}
      >
        <p role="status" className="flex flex-1 items-center gap-1.5 text-muted">
          {check.isFetching && <LoaderCircle className="animate-spin" />}
          {check.isFetching && t('checking')}
          {isReady && <CircleCheck className="text-ok" />}
          {isReady && t('ready', rowCount(preview.total))}
        </p>
        <label htmlFor="rows-at-once" className="text-muted">
          {t('rowsAtOnce')}
        </label>
        <Input
          id="rows-at-once"
          type="number"
          required
          min={1}
          max={MAX_ROWS_AT_ONCE}
          className="mr-3 max-w-20"
          value={rowsAtOnce}
          onChange={({ target }) => setRowsAtOnce(target.value)}
        />
        <Button
          type="submit"
          data-dry
          icon={FlaskConical}
          disabled={!isReady || start.isPending}
          busy={start.isPending && start.variables}
        >
          {t('dryRun')}
        </Button>
        <Button
          type="submit"
          variant="primary"
          icon={Play}
          disabled={!isReady || start.isPending}
          busy={start.isPending && !start.variables}
        >
          {t('start', rowCount(preview.total))}
        </Button>
      </form>
    </>
  );
}
