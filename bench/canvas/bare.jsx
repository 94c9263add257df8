// The yardstick: React Flow with its default boxes and nothing else.
import { ReactFlow, useEdgesState, useNodesState } from '@xyflow/react';
import '@xyflow/react/dist/style.css';
import { createRoot } from 'react-dom/client';

function Flow({ graph }) {
  const [nodes, , onNodesChange] = useNodesState(graph.nodes);
  const [edges, , onEdgesChange] = useEdgesState(graph.edges);
  return <ReactFlow {...{ nodes, edges, onNodesChange, onEdgesChange }} fitView minZoom={0.02} />;
}

const graph = await (await fetch('/graph.json')).json();
createRoot(document.getElementById('root')).render(<Flow graph={graph} />);
