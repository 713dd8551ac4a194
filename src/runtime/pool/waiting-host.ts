// A program. It imports a host's modules, waits for a command line, and then runs the host's own entry with that.
import { once } from 'node:events'
import { readFileSync, rmSync } from 'node:fs'
import { runMain } from 'node:module'
import { type Socket, createServer } from 'node:net'
import { dirname } from 'node:path'
import { onJsonLines } from '../../util/json-lines.ts'
import { writeCard } from '../../util/rendezvous.ts'
import { MOST_WAITING, type WaitingPlan, dismiss, removeCard, waitingCards } from './cards.ts'
import { Preloader } from './preload.ts'

/** From the moment that a command takes the card to the moment that it connects. */
const CONNECT_MS = 10_000

const plan: WaitingPlan = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8'))
const { card } = plan

/** By SIGKILL, so that Node writes no coverage into the folder of a test run that has ended. */
function leave(): void {
  removeCard(card)
  rmSync(plan.folder, { recursive: true, force: true })
  process.kill(process.pid, 'SIGKILL')
}

async function waitForCommand(): Promise<Socket> {
  const server = createServer()
  await once(server.listen(card.path), 'listening')
  const connected = once(server, 'connection')
  writeCard(card.file, card)
  // Each looks only once its own card is there, so of any number that start at once, the last sees them all.
  await dismiss(waitingCards(dirname(card.file)).slice(MOST_WAITING))

  await preloader.importAll(plan.packages)
  if (!(await preloader.restoreOrder())) leave()
  let timer = setTimeout(() => {
    timer = setTimeout(leave, removeCard(card) ? 0 : CONNECT_MS)
  }, plan.idleMs)
  const [socket] = await connected
  clearTimeout(timer)
  server.close()
  return socket
}

/** The socket stays open for as long as this process lives, which is how its owner learns of its end. */
function readCommandLine(socket: Socket): Promise<string[]> {
  if (socket.destroyed) leave()
  socket.on('error', () => {}).on('close', leave)
  socket.write('ready\n')
  return new Promise((resolve) =>
    onJsonLines(socket, (line) => {
      socket.off('close', leave).unref()
      resolve(JSON.parse(line))
    }),
  )
}

process.on('SIGTERM', leave)
const preloader = new Preloader(plan.resolveFrom)
// Asked before the work too, which would be in vain on such a Node.
if (!(await preloader.restoreOrder().catch(() => false))) leave()
const commandLine = await readCommandLine(await waitForCommand())
process.off('SIGTERM', leave)
process.execArgv.length = 0
process.argv.splice(1, Infinity, ...commandLine)
runMain()
