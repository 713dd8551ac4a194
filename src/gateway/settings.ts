import { badInput } from '../util/errors.ts'
import { portNumber, variable, wholeNumber } from '../util/variables.ts'

export interface GatewaySettings {
  token: string
  port: number
  /** 0 for no limit. */
  idleMs: number
  maxConnections: number
  poolSize: number
  /** A peer that has not answered one ping when the next is due is dead. */
  pingMs: number
}

export const MESSAGE_LIMIT_MIB = 16
const SHORTEST_TOKEN = 16

export function gatewaySettings(portFlag: string | undefined): GatewaySettings {
  const token = variable('GATEWAY_TOKEN') ?? ''
  const nextStep = 'Set it to a random one: GATEWAY_TOKEN=$(openssl rand -hex 16)'
  if (token.length < SHORTEST_TOKEN) {
    throw badInput(
      'BAD_TOKEN',
      `GATEWAY_TOKEN is ${token ? `shorter than ${SHORTEST_TOKEN} characters` : 'not set'}. Whoever connects can run commands.`,
      nextStep,
    )
  }
  if (!/^[!-~]+$/.test(token))
    throw badInput('BAD_TOKEN', 'GATEWAY_TOKEN has characters that a header cannot carry.', nextStep)
  const number = (name: string): number | undefined => wholeNumber(name, variable(name))
  return {
    token,
    port: portNumber('--port', portFlag) ?? portNumber('GATEWAY_PORT', variable('GATEWAY_PORT')) ?? 8765,
    idleMs: number('GATEWAY_IDLE_MS') ?? 1_800_000,
    maxConnections: number('GATEWAY_MAX_CONNECTIONS') || 16,
    poolSize: wholeNumber('GATEWAY_POOL', variable('GATEWAY_POOL'), 64) ?? 2,
    pingMs: number('GATEWAY_PING_MS') || 10_000,
  }
}
