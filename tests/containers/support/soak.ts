import { expect } from 'vitest'
import { connectToGateway } from '../../../src/connector/index.ts'

/**
 * Connects `count` times, ten at once, in pairs. Half of the pairs fight over one session, and some callers
 * drop in mid-turn. Afterwards every session must load, with every reply that a caller saw completed.
 */
export async function soak(address, count, name) {
  const outcomes = {}
  const seen = new Map()
  const call = async (gateway, number, isRival) => {
    const sessionId = `${name}-${isRival ? 'contested' : number}`
    const drops = number % 3 === 2
    const mark = `caller-${number}.`
    const args = { command: drops ? 'sleep 600' : `echo ${mark}`, description: 'soak' }
    const onNotification = (event) => drops && event.type === 'tool/call' && void gateway.close()
    const outcome = await gateway.run(`call bash ${JSON.stringify(args)}`, { sessionId, onNotification }).then(
      ({ finalResponse }) => (expect(finalResponse).toContain(mark), 'completed'),
      (error) => ({ SESSION_BUSY: 'busy', CONNECTION_CLOSED: drops && 'dropped' })[error.code] || Promise.reject(error),
    )
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1
    if (outcome !== 'busy')
      seen.set(sessionId, [...(seen.get(sessionId) ?? []), ...(outcome === 'completed' ? [mark] : [])])
  }
  // Both connect before either asks, and neither leaves before both know: a fight then has a loser on any machine.
  const pair = async (number) => {
    const gateways = await Promise.all([connectToGateway(address), connectToGateway(address)])
    await Promise.all(gateways.map((gateway, at) => call(gateway, number * 2 + at, number % 2 === 0)))
    await Promise.all(gateways.map((gateway) => gateway.close()))
  }
  let next = 0
  await Promise.all(
    Array.from({ length: 5 }, async () => {
      while (next < count / 2) await pair(next++)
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
