export interface Vertex<V> {
  sources: V[];
  targets: V[];
}

export interface Ordering<V> {
  /** Sources before their targets; whatever is in or behind a cycle comes last. */
  order: V[];
  cycles: V[][];
}

/** Kahn's algorithm. Linear, and with no recursion, however long the chains. */
export function orderGraph<V extends Vertex<V>>(vertices: V[]): Ordering<V> {
  const waitingFor = new Map(vertices.map((vertex) => [vertex, vertex.sources.length]));
  const order = vertices.filter(({ sources }) => sources.length === 0);
  for (const vertex of order) {
    waitingFor.delete(vertex);
    for (const target of vertex.targets) {
      const left = (waitingFor.get(target) ?? 0) - 1;
      waitingFor.set(target, left);
      if (left === 0) order.push(target);
    }
  }
  const stuck = new Set(waitingFor.keys());
  return { order: [...order, ...stuck], cycles: cyclesAmong(stuck) };
}

/** Each stuck vertex has a stuck source, so a walk against the wires must come back on itself or on an earlier walk. */
function cyclesAmong<V extends Vertex<V>>(stuck: Set<V>): V[][] {
  const cycles: V[][] = [];
  const visited = new Set<V>();
  for (const start of stuck) {
    const walk: V[] = [];
    let vertex: V | undefined = start;
    while (vertex && !visited.has(vertex)) {
      visited.add(vertex);
      walk.push(vertex);
      vertex = vertex.sources.find((source) => stuck.has(source));
    }
    const closesAt = vertex ? walk.indexOf(vertex) : -1;
    if (closesAt >= 0) cycles.push(walk.slice(closesAt).reverse());
  }
  return cycles;
}
