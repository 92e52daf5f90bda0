/** A model's reply that has `run_code` write these files. What is no string is written as JSON. */
export function writingFiles(files) {
  const lines = Object.entries(files).map(([name, content]) => {
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    return `require('fs').writeFileSync(${JSON.stringify(name)}, ${JSON.stringify(text)});`;
  });
  const code = lines.join('\n');
  return { toolCalls: [{ tool: 'run_code', arguments: { language: 'javascript', code } }] };
}
