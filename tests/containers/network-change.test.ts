import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { despiteNetworkChanges, loadWebUi } from '../../src/host/web-ui/page-load.ts'
import { listen } from '../../src/util/http.ts'
import { newPage } from '../support/browser.ts'
import { dockerMachine } from './support/stack.ts'

/** The most that Chromium opens to one server. */
const CONNECTIONS = 6
/** Some have to queue. */
const SCRIPTS = 2 * CONNECTIONS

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

test('a load starts over when the request for the page itself is aborted', async () => {
  const { run, stack } = await dockerMachine()
  const stalled = []
  let isStalling = true
  await using server = await listen(
    createServer((request, response) => {
      if (request.url === '/') return response.setHeader('content-type', 'text/html').end(PAGE)
      if (isStalling) return stalled.push(response)
      response.setHeader('content-type', 'text/javascript').end()
    }),
  )
  const url = `http://127.0.0.1:${server.port}/`
  const page = await newPage()
  // Another tab takes every connection, so that the request for the page has to queue.
  const otherTab = await page.context().newPage()
  await otherTab.goto(url, { waitUntil: 'commit' })
  await expect.poll(() => stalled.length).toBe(CONNECTIONS)
  const change = page.waitForEvent('request').then(() => run(['docker', 'network', 'create', stack]))
  const aborted = page.waitForEvent('requestfailed').then((request) => {
    isStalling = false
    for (const response of stalled) response.end()
    return request.url()
  })
  await despiteNetworkChanges(page, () => loadWebUi(page, url))
  expect((await change).status).toBe(0)
  expect(await aborted).toBe(url)
  expect(await page.getByRole('textbox').isEditable()).toBe(true)
})
