import { expect, test } from 'vitest';
import * as z from 'zod';
import { definitionOf, KINDS } from './index.ts';

const INTRO = `# Node kinds

<!-- Generated from packages/core/src/kinds. After changing a kind, run: npx vitest run reference --update -->

There are exactly these 15. A setting marked *template* is [Liquid](https://liquidjs.com), and each variable in it
becomes an input. Every kind but the merge also has the input \`after\`. The type \`any\` takes, or hands on, whatever is
wired. Ports are shown as a new node has them; the [workflow file](workflow-file.md) says how settings change them.
`;

const code = (value) => `\`${value}\``;
const port = ({ name, type, orType, optional }) =>
  `${code(name)} (${code(type)}${orType ? ` or ${code(orType)}` : ''}${optional ? ', optional' : ''})`;

function section(kind) {
  const { label, help, fields, config, starter, inputs, outputs } = definitionOf(kind);
  const { properties } = z.toJSONSchema(config);
  const fresh = config.parse(starter ?? {});
  const rows = Object.entries(fields).map(([name, field]) => {
    const { enum: choices, default: fallback } = properties[name];
    const notes = [
      field.editor === 'template' && '*template*',
      choices?.map(code).join(', '),
      (typeof fallback === 'number' || (typeof fallback === 'string' && fallback)) && `default ${code(fallback)}`,
    ];
    return `| ${code(name)} | ${notes.filter(Boolean).join('; ')} | ${field.help} |`;
  });
  return `## ${label}: ${code(kind)}

${help}

- Inputs: ${inputs?.(fresh).map(port).join(', ') || "only its templates' variables"}
- Outputs: ${outputs(fresh, () => 'any')
    .map(port)
    .join(', ')}

| Setting | Values | Meaning |
|---|---|---|
${rows.join('\n')}
`;
}

test('the reference page says what the definitions say', async () => {
  await expect([INTRO, ...KINDS.map(section)].join('\n')).toMatchFileSnapshot('../../../../docs/node-kinds.md');
});
