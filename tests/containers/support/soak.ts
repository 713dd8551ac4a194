import { expect } from 'vitest'
import { connectToGateway } from '../../../src/connector/index.ts'

/**
 * Connects `count` times, ten at once. A third of the callers drop in mid-turn, and half fight over one
 * session. Afterwards every session must load, with every reply that a caller saw completed.
 */
export async function soak(address, count, name) {
  const outcomes = {}
  const seen = new Map()
  const caller = async (number) => {
    const sessionId = `${name}-${number % 2 === 0 ? 'contested' : number}`
    await using gateway = await connectToGateway(address)
    const drop = (event) => number % 3 === 1 && event.type === 'tool/call' && void gateway.close()
    const greet = (command) =>
      gateway.run(`call bash ${JSON.stringify({ command, description: 'soak' })}`, { sessionId, onNotification: drop })
    // Long enough for a rival to arrive while the session is held.
    const outcome = await greet(`sleep 3; echo caller-${number}.`).then(
      ({ finalResponse }) => (expect(finalResponse).toContain(`caller-${number}.`), 'completed'),
      (error) =>
        ({ SESSION_BUSY: 'busy', CONNECTION_CLOSED: number % 3 === 1 && 'dropped' })[error.code] ||
        Promise.reject(error),
    )
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1
    if (outcome !== 'busy')
      seen.set(sessionId, [...(seen.get(sessionId) ?? []), ...(outcome === 'completed' ? [`caller-${number}.`] : [])])
  }
  let next = 0
  await Promise.all(
    Array.from({ length: 10 }, async () => {
      while (next < count) await caller(next++)
    }),
  )

  await using reader = await connectToGateway(address)
  for (const [sessionId, replies] of seen) {
    await reader.resumeSession(sessionId)
    const { finalResponse } = await reader.run('history', { sessionId })
    expect(replies.filter((reply) => !finalResponse.includes(reply))).toEqual([])
  }
  return outcomes
}
