import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { lastLines } from '../../report/terminal.ts'
import { machineLacks } from '../../util/errors.ts'
import { jsonText, writeText } from '../../util/files.ts'
import { run } from '../../util/process.ts'
import { yamlText } from '../../util/yaml.ts'

/** The pnpm that comes with this package, so that users need none. */
export function pnpmFolder(): string {
  return dirname(createRequire(import.meta.url).resolve('pnpm/package.json'))
}

export const PNPM_ENTRY = 'bin/pnpm.mjs'

export function pnpmCommand(): string[] {
  return [process.execPath, join(pnpmFolder(), PNPM_ENTRY)]
}

/** As variables, so that they also reach a pnpm that the host starts. */
export const QUICK_AND_QUIET_ENV: NodeJS.ProcessEnv = {
  pnpm_config_update_notifier: 'false',
  // The default waits over a minute before it admits that there is no network.
  pnpm_config_fetch_retry_mintimeout: '1000',
  pnpm_config_fetch_retry_maxtimeout: '3000',
}

/**
 * Whether pnpm's output shows a failure of the registry or the network. Its error code does not tell that from a 404.
 */
export function isRegistryFailure(output: string): boolean {
  return /error sending request|HTTP status (server error|client error \(4(01|03|07|29))|ERR_PNPM_(META_FETCH_FAIL|FETCH_(401|403|407|429|5\d\d))/.test(
    output,
  )
}

/** The package or version that pnpm says the registry does not have. */
function missingPackage(output: string): string | undefined {
  const [, name] =
    /No matching version found for (\S+)/.exec(output) ??
    /(\S+) is not in the npm registry/.exec(output) ??
    /metadata from \S*\/(\S+): HTTP status client error \(404/.exec(output) ??
    []
  return name && decodeURIComponent(name)
}

/** Runs pnpm in `cwd`. `what` names the thing being installed, for the error. */
export async function pnpm(args: string[], cwd: string, what: string): Promise<void> {
  const result = await run([...pnpmCommand(), ...args, '--reporter=append-only'], {
    cwd,
    env: { ...process.env, ...QUICK_AND_QUIET_ENV },
  })
  if (result.ok) return
  const missing = missingPackage(result.output)
  if (missing) {
    throw machineLacks(
      'PACKAGE_MISSING',
      `${what} does not resolve: the registry has no ${missing}.`,
      'Choose another version, or a registry that has that package.',
    )
  }
  const errors = result.output.split('\n').filter((line) => !line.startsWith('Progress:'))
  throw machineLacks(
    'INSTALL_FAILED',
    `pnpm could not install ${what}:\n${lastLines(errors.join('\n'), 8)}`,
    'Check the network and free disk space, then try again.',
  )
}

/** Installs packages as a profile would: flat, with no peers, and with no install script run. */
export async function installPackages(specs: string[], dir: string, flags: string[] = []): Promise<void> {
  writeText(join(dir, 'package.json'), jsonText({ private: true }))
  const workspace = { nodeLinker: 'hoisted', autoInstallPeers: false, ignoreScripts: true }
  writeText(join(dir, 'pnpm-workspace.yaml'), yamlText(workspace))
  await pnpm(['add', ...specs, ...flags], dir, specs.join(', '))
}
