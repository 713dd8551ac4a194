import { addWorkspace } from '../../src/host/web-api.ts'
import { openPage } from './browser.ts'

/** Runs `dsh web` as a user would, and returns its URL. */
export async function startDshWeb(machine, env = {}) {
  const dsh = machine.start([machine.env.DSH_BIN ?? 'dsh', 'web', '--port', '0', '--no-open'], { env })
  const [, url] = await dsh.next(/dsh web: (\S+)\n/)
  return { ...dsh, url }
}

export async function openDshWeb(machine, env) {
  const dsh = await startDshWeb(machine, env)
  await addWorkspace(dsh.url, machine.tmp)
  return { ...dsh, page: await openPage(dsh.url) }
}

export async function callApi(url, method, payload = {}) {
  const response = await fetch(new URL(`/api/${method}`, url), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ type: 'client-request', rpcId: '1', method, payload }),
  })
  const { result } = await response.json()
  if (!result.ok) throw new Error(JSON.stringify(result))
  return result.value
}
