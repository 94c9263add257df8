import { type Analysis, analyze, type NodePorts, type Problem } from '@weir/core';
import { dequal } from 'dequal/lite';
import { useRef } from 'react';
import { create } from 'zustand';
import { onLanguageChange } from '../i18n/language.ts';
import { validationMessages } from '../i18n/validation-messages.ts';
import { currentWorkflow, useDocument } from './document/document-store.ts';

const SYNTAX_DELAY_MS = 250;

/** The open workflow's ports and problems. It changes in the same tick as the document. */
export const useAnalysis = create<Analysis>(() => analyze(currentWorkflow()));

/** What only `validate` finds. It lags a pause in typing behind, and stands meanwhile so that nothing flickers. */
let syntaxProblems: Problem[] = [];
let syntaxTimer: ReturnType<typeof setTimeout> | undefined;

function analyzeNow(): void {
  const { ports, problems } = analyze(currentWorkflow(), validationMessages());
  const standing = syntaxProblems.filter(({ node }) => node === undefined || ports.has(node));
  useAnalysis.setState({ ports, problems: problems.concat(standing) });
}

async function checkSyntax(): Promise<void> {
  const { validate } = await import('./syntax-check.ts');
  const [workflow, messages] = [currentWorkflow(), validationMessages()];
  const known = new Set(analyze(workflow, messages).problems.map(({ message }) => message));
  const found = validate(workflow, messages).filter(({ message }) => !known.has(message));
  if (dequal(found, syntaxProblems)) return;
  syntaxProblems = found;
  analyzeNow();
}

function refresh(): void {
  analyzeNow();
  clearTimeout(syntaxTimer);
  // With the server away the parsers may not load. It runs the same checks before any run.
  syntaxTimer = setTimeout(() => checkSyntax().catch(console.warn), SYNTAX_DELAY_MS);
}

onLanguageChange(refresh);
useDocument.subscribe(({ id, workflow }, before) => {
  if (id !== before.id) syntaxProblems = [];
  if (workflow !== before.workflow) refresh();
});

/** Each analysis is made afresh; this keeps a part's identity for as long as its content is the same. */
function useAnalysisPart<Part>(pick: (analysis: Analysis) => Part): Part {
  const kept = useRef<Part>(undefined);
  return useAnalysis((analysis) => {
    const part = pick(analysis);
    if (!dequal(part, kept.current)) kept.current = part;
    return kept.current as Part;
  });
}

export const useNodePorts = (id: string): NodePorts | undefined => useAnalysisPart(({ ports }) => ports.get(id));

export const useNodeProblems = (id: string): Problem[] =>
  useAnalysisPart(({ problems }) => problems.filter(({ node }) => node === id));

export const useProblems = (): Problem[] => useAnalysisPart(({ problems }) => problems);
