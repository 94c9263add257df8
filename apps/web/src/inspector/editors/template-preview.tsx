import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { INPUTS_ID, own, parsePortRef, templateVariables, type WorkflowNode } from '@weir/core';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { useDocument } from '../../editor/document/document-store.ts';
import { useRunChanges, useShownRun } from '../../run/run-store.ts';
import { errorMessage } from '../../ui/error-message.ts';
import { usePaged } from '../../values/paged.tsx';
import { ScrollBox } from '../../values/scroll-box.tsx';
import { printJson } from '../../values/stored.tsx';
import { sourcesOf } from '../code/scope.ts';
import { useT } from '../locales/index.ts';
import { useSettled } from './use-settled.ts';

const FIRST_CHARACTERS = 2000;

function variablesOf(template: string): string[] {
  try {
    return templateVariables(template);
  } catch {
    // The field shows why it does not parse.
    return [];
  }
}

/** A template filled in by the server, with what the node's present wires carried in the shown run. */
export function TemplatePreview({ node, template: typed }: { node: WorkflowNode; template: string }): ReactNode {
  const t = useT();
  const run = useShownRun();
  useRunChanges(run, node.id);
  const workflow = useDocument((document) => document.workflow);
  const template = useSettled(typed);
  const wires = sourcesOf(workflow, node.id);

  function valueAt(ref: string | undefined): unknown {
    if (ref === undefined) return undefined;
    const { node: source, port } = parsePortRef(ref);
    const given = run?.valueAt(ref);
    return given === undefined && source === INPUTS_ID ? own(workflow.inputs, port)?.default : given;
  }
  const values = new Map(variablesOf(template).map((name) => [name, valueAt(wires.get(name))]));
  const missing = [...values].filter(([, value]) => !run || value === undefined).map(([name]) => name);

  const { data, error } = useQuery({
    queryKey: ['preview', run?.facts.id, node.id, node.each, template, [...wires]],
    enabled: values.size > 0 && missing.length === 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
    async queryFn() {
      // The server has what the node was given. Only what has been wired since needs sending.
      const then =
        run?.node(node.id)?.node.each === node.each && run ? sourcesOf(run.facts.workflow, node.id) : undefined;
      const rewired = [...values].filter(([name]) => then?.get(name) !== wires.get(name));
      const variables = JSON.parse(await printJson(Object.fromEntries(rewired)));
      if (node.each && Object.hasOwn(variables, node.each)) variables[node.each] = variables[node.each]?.[0];
      return api.runs.previewTemplate.mutate({ id: run?.facts.id ?? '', node: node.id, template, variables });
    },
  });
  const text = error ? errorMessage(error) : data?.ok ? data.text : data?.message;
  const { shown, more } = usePaged(text?.length ?? 0, FIRST_CHARACTERS);

  if (!run || values.size === 0) return null;
  if (missing.length > 0)
    return <p className="text-xs text-muted">{t('previewNeedsRun', { names: missing.join(', ') })}</p>;
  const title = t(run.facts.dryRun ? 'previewFromDryRun' : 'previewFromRun');
  return (
    <ScrollBox aria-label={title} className="max-h-36 shrink-0 rounded-lg bg-page px-2.5 py-1.5 text-xs">
      <p className="mb-0.5 text-[11px] text-muted">{title}</p>
      <p className={clsx('min-h-4 wrap-anywhere whitespace-pre-wrap', !data?.ok && 'text-danger')}>
        {text?.slice(0, shown)}
      </p>
      {more}
    </ScrollBox>
  );
}
