// The engine benchmark's four shapes on LangGraph with its SQLite checkpointer. It runs in the folder where LangGraph
// was installed, and prints its figures as JSON.
import { randomUUID } from 'node:crypto';
import { Annotation, END, START, StateGraph } from '@langchain/langgraph';
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';
import { medianMs, perSecond, range } from './timing.mjs';

const checkpointer = SqliteSaver.fromConnString(process.argv[2]);

/** Each node adds one to a count, which shows that all of them ran. */
function runner(ids, edges) {
  const graph = new StateGraph(Annotation.Root({ ran: Annotation({ reducer: (a, b) => a + b, default: () => 0 }) }));
  for (const id of ids) graph.addNode(id, () => ({ ran: 1 }));
  for (const [from, to] of edges) graph.addEdge(from, to);
  const compiled = graph.compile({ checkpointer });
  return async () => {
    const options = { recursionLimit: ids.length + 10, configurable: { thread_id: randomUUID() } };
    const { ran } = await compiled.invoke({ ran: 0 }, options);
    if (ran !== ids.length) throw new Error(`${ran} of ${ids.length} nodes ran.`);
  };
}

const named = (count) => range(count).map((index) => `n${index}`);

function chain(length) {
  const stops = [START, ...named(length), END];
  return runner(
    named(length),
    stops.slice(1).map((to, index) => [stops[index], to]),
  );
}

const fan = (ids) => runner([...ids, 'join'], [...ids.map((id) => [START, id]), [ids, 'join'], ['join', END]]);

const figures = {
  chain100: await medianMs(chain(100)),
  fan100: await medianMs(fan(named(100))),
  runsPerSecond: await perSecond(chain(10), 300),
  chain1000: await medianMs(chain(1000), { calls: 3 }),
};
console.log(JSON.stringify(figures));
