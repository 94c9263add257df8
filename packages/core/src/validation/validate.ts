import { en, type Messages } from '../messages/en.ts';
import { buildPlan, type Plan } from '../plan.ts';
import type { Workflow } from '../workflow.ts';
import { configProblem, Graph } from './graph.ts';
import type { Problem } from './problem.ts';
import { defaultProblems, readWorkflow, salvage } from './read-file.ts';
import { syntaxFaults } from './syntax.ts';

function check(file: unknown, messages: Messages): { problems: Problem[]; workflow?: Workflow; graph?: Graph } {
  const read = readWorkflow(file, messages);
  const workflow = read.workflow ?? salvage(file, read.problems);
  if (!workflow) return read;
  const graph = new Graph(workflow, messages);
  const syntax = [...graph.nodes.values()].flatMap((node) =>
    node.shape ? syntaxFaults(node.shape, messages).map((fault) => configProblem(node, fault, messages)) : [],
  );
  return {
    workflow: read.workflow,
    graph,
    problems: read.problems.concat(defaultProblems(workflow, messages), graph.problems, syntax),
  };
}

/** Every problem of a workflow file. The editor, the server and the command line all ask this one function. */
export const validate = (file: unknown, messages: Messages = en): Problem[] => check(file, messages).problems;

export type Compiled = { plan: Plan; problems?: undefined } | { plan?: undefined; problems: Problem[] };

/** The plan that the run machine follows, or else every problem. */
export function compile(file: unknown): Compiled {
  const { problems, workflow, graph } = check(file, en);
  return workflow && graph && problems.length === 0 ? { plan: buildPlan(workflow, graph) } : { problems };
}
