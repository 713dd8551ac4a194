import { failed } from '../support/errors.ts'

/** Calls the API that the Web UI itself uses. */
async function callWebApi(url: string, method: string, payload: object): Promise<void> {
  const response = await fetch(new URL(`/api/${method}`, url), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ type: 'client-request', rpcId: '1', method, payload }),
  })
  const text = await response.text()
  if (!response.ok || JSON.parse(text).result?.ok === false) {
    throw failed(
      'WEB_API',
      `The host refused ${method} (${response.status}): ${text.slice(0, 200)}`,
      'Try the locked host.',
    )
  }
}

/** With a workspace, the page opens ready for a prompt. Adding one that is there changes nothing. */
export function addWorkspace(url: string, path: string): Promise<void> {
  return callWebApi(url, 'workspace.create', { path })
}
