// A program. It imports a host's modules, waits for a command line, and then runs the host's own entry with that.
import { once } from 'node:events'
import { readFileSync, rmSync } from 'node:fs'
import { runMain } from 'node:module'
import { type Socket, createServer } from 'node:net'
import { dirname } from 'node:path'
import { onJsonLines } from '../../util/json-lines.ts'
import { writeRegistration } from '../../util/private-socket.ts'
import { MOST_WAITING, type WaitingPlan, stopWaitingHosts, unregister, registeredHosts } from './registry.ts'
import { Preloader } from './preload.ts'

/** How long a command may take to connect, once it has claimed this host. */
const CONNECT_MS = 10_000

const plan: WaitingPlan = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8'))
const { registration } = plan

/** By SIGKILL, so that Node writes no coverage into the folder of a test run that has ended. */
function exit(): void {
  unregister(registration)
  rmSync(plan.folder, { recursive: true, force: true })
  process.kill(process.pid, 'SIGKILL')
}

async function waitForCommand(): Promise<Socket> {
  const server = createServer()
  await once(server.listen(registration.path), 'listening')
  const connected = once(server, 'connection')
  writeRegistration(registration.file, registration)
  // The limit is applied after registering, so that of several hosts that start at once, the last sees them all.
  await stopWaitingHosts(registeredHosts(dirname(registration.file)).slice(MOST_WAITING))

  await preloader.importAll(plan.packages)
  if (!(await preloader.restoreOrder())) exit()
  let timer = setTimeout(() => {
    const isClaimed = !unregister(registration)
    timer = setTimeout(exit, isClaimed ? CONNECT_MS : 0)
  }, plan.idleMs)
  const [socket] = await connected
  clearTimeout(timer)
  server.close()
  return socket
}

/** The socket stays open for as long as this process lives, which is how its owner learns of its end. */
function readCommandLine(socket: Socket): Promise<string[]> {
  if (socket.destroyed) exit()
  socket.on('error', () => {}).on('close', exit)
  socket.write('ready\n')
  return new Promise((resolve) =>
    onJsonLines(socket, (line) => {
      socket.off('close', exit).unref()
      resolve(JSON.parse(line))
    }),
  )
}

process.on('SIGTERM', exit)
const preloader = new Preloader(plan.resolveFrom)
// If the order of imports cannot be restored on this Node, there is no point in importing anything.
if (!(await preloader.restoreOrder().catch(() => false))) exit()
const commandLine = await readCommandLine(await waitForCommand())
process.off('SIGTERM', exit)
process.execArgv.length = 0
process.argv.splice(1, Infinity, ...commandLine)
runMain()
