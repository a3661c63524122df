// Requests to mazekit. Every address is relative, so it carries the page's secret.

export function address(file, what, fields = {}) {
  const query = Object.entries(fields).map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]);
  return `files/${file.key}/${what}?${new URLSearchParams(query)}`;
}

export async function ask(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("There was no answer from mazekit. Is it still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const askJson = async (url, options) => (await ask(url, options)).json();
