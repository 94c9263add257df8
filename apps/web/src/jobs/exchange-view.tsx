import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Badge, type Tone } from '../ui/badge.tsx';
import { TextView } from '../values/text-view.tsx';
import type { Job } from './figures.tsx';
import { useT } from './locales/index.ts';

type Exchange = Job['exchanges'][number];

/** Text exactly as it was sent or received. Nothing is drawn where there is none. */
export function Evidence({ title, text, code }: { title: string; text?: string | null; code?: boolean }): ReactNode {
  if (!text) return null;
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-1">
      <p className="text-xs font-medium">{title}</p>
      <div className={code ? '[&_p]:font-mono [&_p]:text-xs' : undefined}>
        <TextView raw text={text} name={title} />
      </div>
    </section>
  );
}

function httpMessage(firstLine: string, { headers, body }: { headers: Record<string, string>; body?: string }): string {
  const head = [firstLine, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`)].join('\n');
  return body ? `${head}\n\n${body}` : head;
}

function Contents({ exchange }: { exchange: Exchange }): ReactNode {
  const t = useT();
  if (exchange.kind === 'http') {
    const { request, response } = exchange;
    return (
      <>
        <Evidence code title={t('request')} text={httpMessage(`${request.method} ${request.url}`, request)} />
        <Evidence code title={t('rawReply')} text={response && httpMessage(`HTTP ${response.status}`, response)} />
      </>
    );
  }
  const { request, response } = exchange;
  return (
    <>
      <Evidence code title={t('command')} text={JSON.stringify(request.argv)} />
      <Evidence code title={t('input')} text={request.input} />
      <Evidence code title={t('stdout')} text={response?.stdout} />
      <Evidence code title={t('stderr')} text={response?.stderr} />
    </>
  );
}

function useOutcome({ kind, response }: Exchange): [Tone, string] {
  const t = useT();
  if (!response) return ['neutral', t('noReply')];
  if (kind === 'http') return [response.status < 400 ? 'ok' : 'danger', String(response.status)];
  return [response.exitCode === 0 ? 'ok' : 'danger', response.signal ?? t('exitCode', { code: response.exitCode })];
}

export function ExchangeView({ exchange, startsOpen }: { exchange: Exchange; startsOpen: boolean }): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  const [tone, outcome] = useOutcome(exchange);
  const line =
    exchange.kind === 'http' ? `${exchange.request.method} ${exchange.request.url}` : exchange.request.argv.join(' ');
  return (
    <li className="flex min-w-0 flex-col gap-2">
      <button
        type="button"
        aria-expanded={open}
        title={line}
        onClick={() => setOpen(!open)}
        className="flex items-center gap-1.5 rounded-lg py-1 text-left hover:bg-hover"
      >
        <ChevronRight className={open ? 'rotate-90 text-faint' : 'text-faint'} />
        <span className="min-w-0 flex-1 truncate font-mono text-xs">{line}</span>
        <Badge tone={tone}>{outcome}</Badge>
      </button>
      {open && (
        <div className="grid gap-3 @2xl:grid-cols-2">
          <Contents exchange={exchange} />
        </div>
      )}
    </li>
  );
}
