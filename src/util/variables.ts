import { badInput } from './errors.ts'

/** An environment variable. Compose passes an unset one as empty, so empty means unset. */
export function variable(name: string): string | undefined {
  return process.env[name]?.trim() || undefined
}

export function wholeNumber(name: string, value: string | number | undefined, most = 2 ** 31 - 1): number | undefined {
  if (value === undefined) return undefined
  if (/^\d+$/.test(String(value)) && Number(value) <= most) return Number(value)
  throw badInput('BAD_NUMBER', `${name} is "${value}".`, `Set it to a whole number in digits, at most ${most}.`)
}

export function portNumber(name: string, value: string | number | undefined): number | undefined {
  return wholeNumber(name, value, 65535)
}

/** Whether this is one of dsh-dev's own images. */
export function inContainer(): boolean {
  return variable('DSH_DEV_CONTAINER') === '1'
}

export function isCi(): boolean {
  return !/^(false|0)$/i.test(variable('CI') ?? 'false')
}
