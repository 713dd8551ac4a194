import { callHost } from '../../src/host/web-api.ts'
import { openPage } from './browser.ts'
import { UNMEASURED } from './machine.ts'

/** Runs `dsh web` as a user would, and returns its URL. */
export async function startDshWeb(machine, env = {}) {
  const dsh = machine.start([machine.env.DSH_BIN ?? 'dsh', 'web', '--port', '0', '--no-open'], {
    env: { ...UNMEASURED, ...env },
  })
  const [, url] = await dsh.next(/dsh web: (\S+)\n/)
  return { ...dsh, url }
}

export async function openDshWeb(machine, env) {
  const dsh = await startDshWeb(machine, env)
  await callApi(dsh.url, 'workspace.create', { path: machine.tmp })
  return { ...dsh, page: await openPage(dsh.url) }
}

export const callApi = (url, method, payload) => callHost(url, '/api', method, payload)
