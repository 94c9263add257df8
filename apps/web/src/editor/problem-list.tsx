import type { Problem } from '@weir/core';
import { CircleCheck, TriangleAlert, Unlink } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { problemOwner } from '../canvas/card.ts';
import { isTerminal, wireId } from '../canvas/ids.ts';
import { useT as useCanvasT } from '../canvas/locales/index.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { useAnalysis, useProblems } from './analysis-store.ts';
import { focusNode, reveal } from './camera.ts';
import { edit } from './document/document-store.ts';
import { disconnect } from './document/edit-wires.ts';
import { useT } from './locales/index.ts';
import { focusField, select, useView } from './view-store.ts';

const MOST_SHOWN = 100;

/** A setting's problem is mended in its field; a port's or a wire's, on the canvas. */
export function jumpTo(problem: Problem): void {
  const node = problemOwner(problem);
  if (!node) return;
  const field = isTerminal(node) ? problem.port : problem.field;
  if (field) {
    focusField({ node, field });
    void reveal([node], { readable: true });
  } else {
    select([node]);
    void focusNode(node);
  }
}

export function ProblemsButton(): ReactNode {
  const t = useT();
  const tCanvas = useCanvasT();
  const count = useAnalysis(({ problems }) => problems.length);
  const isOpen = useView((view) => view.problemsOpen);
  return (
    <Button variant="ghost" aria-expanded={isOpen} onClick={() => useView.setState({ problemsOpen: !isOpen })}>
      {count > 0 ? <TriangleAlert className="text-warn" /> : <CircleCheck className="text-ok" />}
      {count > 0 ? tCanvas('problems', { count }) : t('problems.none')}
    </Button>
  );
}

/** Every problem of the workflow, under the canvas. */
export function ProblemList(): ReactNode {
  const t = useT();
  const tCanvas = useCanvasT();
  const problems = useProblems();
  const list = useRef<HTMLUListElement>(null);
  // The list comes after every node in the tab order, so opening it also moves there.
  useEffect(() => list.current?.querySelector('button')?.focus(), []);
  return (
    <section aria-label={t('problems.title')} className="max-h-44 shrink-0 overflow-y-auto border-t bg-surface p-1.5">
      {problems.length === 0 && <p className="px-2 py-1.5 text-muted">{t('problems.noneHelp')}</p>}
      <ul ref={list}>
        {problems.slice(0, MOST_SHOWN).map((problem, index) => {
          const { edge, message } = problem;
          return (
            <li key={index} className="flex items-center">
              <button
                type="button"
                onClick={() => jumpTo(problem)}
                className="flex min-w-0 flex-1 gap-2 rounded-lg px-2 py-1.5 text-left -outline-offset-2 hover:bg-hover"
              >
                <TriangleAlert className="mt-0.5 text-warn" />
                <span className="min-w-0 wrap-break-word">{message}</span>
              </button>
              {edge && (
                <IconButton
                  icon={Unlink}
                  size="sm"
                  label={tCanvas('removeWire')}
                  onClick={() => edit((workflow) => disconnect(workflow, [wireId(edge)]))}
                />
              )}
            </li>
          );
        })}
      </ul>
      {problems.length > MOST_SHOWN && (
        <p className="px-2 py-1.5 text-muted">{t('file.moreProblems', { count: problems.length - MOST_SHOWN })}</p>
      )}
    </section>
  );
}
