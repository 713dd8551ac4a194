import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { despiteNetworkChanges, loadWebUi } from '../../src/host/web-ui/page-load.ts'
import { listen } from '../../src/util/http.ts'
import { newPage } from '../support/browser.ts'
import { dockerMachine } from './support/stack.ts'

/** More than the six connections that Chromium opens to one server, so that some have to queue. */
const SCRIPTS = 12

/** Like the Web UI, it shows its composer only if every script arrives. */
const PAGE = `<script type="module">
  await Promise.all(Array.from({ length: ${SCRIPTS} }, (_, index) => import('/' + index + '.js' + location.search)))
  document.body.innerHTML = '<textarea aria-label="Message the agent"></textarea>'
</script>`

/** Opens a page whose first loads stall until Docker has made a network. */
async function loadDuring(changes) {
  const { docker, stack } = await dockerMachine()
  const disturbed = new Set()
  const server = await listen(
    createServer((request, response) => {
      const { pathname, searchParams } = new URL(request.url, 'http://page')
      const load = Number(searchParams.get('load'))
      if (pathname === '/') return response.setHeader('content-type', 'text/html').end(PAGE)
      if (load > changes) return response.setHeader('content-type', 'text/javascript').end()
      if (!disturbed.has(load)) docker('network', 'create', `${stack}-${load}`)
      disturbed.add(load)
    }),
  )
  onTestFinished(() => server[Symbol.asyncDispose]())
  const page = await newPage()
  let loads = 0
  await despiteNetworkChanges(page, () => loadWebUi(page, `http://127.0.0.1:${server.port}/?load=${++loads}`))
  return { page, loads }
}

test('a page load that a new Docker network aborts starts over', async () => {
  const { page, loads } = await loadDuring(1)
  expect(loads).toBeGreaterThan(1)
  expect(await page.getByRole('textbox').isEditable()).toBe(true)
})

test('a network that keeps changing is named as the cause', async () => {
  await expect(loadDuring(Infinity)).rejects.toMatchObject({ code: 'NETWORK_UNSTEADY', exitCode: 3 })
})
