import { callHost } from '../../src/host/web-ui/requests.ts'
import { openPage } from './browser.ts'
import { UNMEASURED } from './machine.ts'

/** Runs `dsh web` as a user would, and returns its URL. */
export async function startDshWeb(machine, env = {}) {
  const dsh = machine.start([machine.env.DSH_BIN ?? 'dsh', 'web', '--port', '0', '--no-open'], {
    env: { ...UNMEASURED, DSH_TELEMETRY_DISABLED: '1', ...env },
  })
  const [, url] = await dsh.next(/dsh web: (\S+)\n/)
  return { ...dsh, url }
}

export async function openDshWeb(machine, env) {
  const dsh = await startDshWeb(machine, env)
  await callApi(dsh.url, 'workspace/create', { request: { path: machine.tmp } })
  return { ...dsh, page: await openPage(dsh.url) }
}

/** The default host's own API. */
export const callApi = (url, method, args = {}) => callHost(url, '/api', method, { args })
