import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';

export function contract(fields, body = '') {
  const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}`);
  return ['---', ...lines, '---', body].join('\n');
}

/** The files of a skill whose JavaScript has `input` and `fs`, and returns what is printed. */
export function scriptSkill(name, code, fields = {}, more = {}) {
  const script = `const fs = require('fs');
    const input = JSON.parse(fs.readFileSync(0, 'utf8'));
    console.log(JSON.stringify((() => { ${code} })()));`;
  const head = {
    description: `Does ${name}`,
    execution_mode: 'deterministic_js',
    executor: 'a.js',
  };
  const files = { [`${name}.md`]: contract({ ...head, ...fields }), 'a.js': script, ...more };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${name}/${path}`, text]));
}

/** The example of the manual, by its files' names. */
export function documentedSkill() {
  const blocks = readFileSync('docs/skills.md', 'utf8').matchAll(
    /^`(\S+)`\n\n```\w+\n([^]*?)^```/gm,
  );
  return Object.fromEntries([...blocks].map(([, name, text]) => [`shipping-cost/${name}`, text]));
}

const textOf = (content) => (typeof content === 'string' ? content : JSON.stringify(content));

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), textOf(content));
  }
}

export function zipOf(files) {
  const bytes = (content) => new Uint8Array(Buffer.from(textOf(content)));
  return zipSync(
    Object.fromEntries(Object.entries(files).map(([path, each]) => [path, bytes(each)])),
  );
}

export async function uploadSkills({ client, workspaceId }, files, query = '') {
  const form = new FormData();
  form.set('file', new Blob([zipOf(files)]), 'skills.zip');
  return (await client.request('POST', `/api/workspaces/${workspaceId}/skills${query}`, form))
    .names;
}

export async function listSkills({ client, workspaceId }) {
  const query =
    'query ($workspaceId: ID!) { skills(workspaceId: $workspaceId) { name description origin replaces error } }';
  return (await client.query(query, { workspaceId })).skills;
}

export async function trySkill({ client, workspaceId }, name, input) {
  const query = `mutation ($workspaceId: ID!, $name: String!, $input: JSON) {
    trySkill(workspaceId: $workspaceId, name: $name, input: $input) { ok text output }
  }`;
  return (await client.query(query, { workspaceId, name, input })).trySkill;
}
