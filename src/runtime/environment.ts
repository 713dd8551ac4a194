import { join } from 'node:path'

/** What programs need to run. Keys, proxies' passwords and DSH's own switches are not among them. */
const KEPT =
  /^(PATH|HOME|USER|LOGNAME|SHELL|TERM|TMPDIR|TZ|LANG|LC_\w+|XDG_CACHE_HOME|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+)$/

/** The environment of a host that is cut off from the user's keys and skills. */
export function sealedEnvironment(home: string, alsoKept: string[] = []): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => KEPT.test(name) || alsoKept.includes(name))
  return { ...Object.fromEntries(kept), DSH_AGENTS_HOME: join(home, 'agents'), DSH_TELEMETRY_DISABLED: '1' }
}
