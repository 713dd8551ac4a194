import { readFileSync } from 'node:fs'
import { tokenHash } from '../host/inside/rows/sign-in.ts'
import { badInput, unlessBroken } from '../util/errors.ts'
import { portNumber, variable, wholeNumber } from '../util/variables.ts'

export interface GatewaySettings {
  /** SHA-256, in hex. The token itself is not kept. */
  tokenHash: string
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

function expectedHash(): string {
  const token = variable('GATEWAY_TOKEN') ?? ''
  const given = variable('GATEWAY_TOKEN_SHA256')
  if (!token && given) {
    if (/^[0-9a-f]{64}$/i.test(given)) return given.toLowerCase()
    throw badInput(
      'BAD_TOKEN',
      'GATEWAY_TOKEN_SHA256 is not 64 hex digits.',
      'Make it with: printf %s "$TOKEN" | sha256sum',
    )
  }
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
  return tokenHash(token)
}

/** An agent could read this process's original environment in /proc, so the process re-executes with only the hash. */
export function forgetToken(): void {
  const token = variable('GATEWAY_TOKEN')
  if (!token) return
  if (variable('npm_execpath') && unlessBroken(() => readFileSync(`/proc/${process.ppid}/environ`).includes(token)))
    throw badInput(
      'BAD_TOKEN',
      'The package manager that started this holds GATEWAY_TOKEN while it waits, where an agent could read it.',
      'Run node_modules/.bin/dsh-dev gateway, or set GATEWAY_TOKEN_SHA256 in its place.',
    )
  const { GATEWAY_TOKEN: _, ...env } = process.env
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)]
  process.execve?.(process.execPath, command, { ...env, GATEWAY_TOKEN_SHA256: expectedHash() })
}

export function gatewaySettings(portFlag: string | undefined): GatewaySettings {
  const number = (name: string): number | undefined => wholeNumber(name, variable(name))
  return {
    tokenHash: expectedHash(),
    port: portNumber('--port', portFlag) ?? portNumber('GATEWAY_PORT', variable('GATEWAY_PORT')) ?? 8765,
    idleMs: number('GATEWAY_IDLE_MS') ?? 1_800_000,
    maxConnections: number('GATEWAY_MAX_CONNECTIONS') || 16,
    poolSize: wholeNumber('GATEWAY_POOL', variable('GATEWAY_POOL'), 64) ?? 2,
    pingMs: number('GATEWAY_PING_MS') || 10_000,
  }
}
