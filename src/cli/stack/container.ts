import { serveGatewayRole } from '../../stack/container/gateway.ts'
import { probeModel } from '../../stack/container/model-url.ts'
import { withOuterPaths } from '../../stack/container/paths.ts'
import { serveRunner } from '../../stack/container/runner.ts'
import { imageSourceDigest } from '../../stack/container/source-digest.ts'
import { serveWeb } from '../../stack/container/web.ts'
import { lockedVersions } from '../../host/acquire/locks.ts'
import { sdkSupport } from '../../host/adapter/sdk.ts'
import { findHost } from '../../host/host.ts'
import { hostTypes } from '../../host/types/link.ts'
import { shippedCompanion } from '../../home/bundles/shipped.ts'
import { withProgress } from '../../report/terminal.ts'
import { DevError, badInput } from '../../util/errors.ts'

/** What the images run. */
export default function (role: string, command: string[]): Promise<void> {
  return withProgress(
    (line) => console.error(withOuterPaths(line)),
    () => runRole(role, command),
  ).catch((error: unknown) => {
    throw error instanceof DevError
      ? new DevError(error.exitCode, error.code, withOuterPaths(error.message), withOuterPaths(error.nextStep))
      : error
  })
}

async function runRole(role: string, command: string[]): Promise<void> {
  if (role === 'web') await serveWeb()
  else if (role === 'test') process.exitCode = await serveRunner(command)
  else if (role === 'gateway') await serveGatewayRole()
  else if (role === 'model') await probeModel()
  else if (role === 'warm') await warmCache()
  else if (role === 'digest') console.log(imageSourceDigest())
  else throw badInput('BAD_ROLE', `There is no container role "${role}".`, 'Use web, gateway or test.')
}

/** Gets all that the locked hosts need, so that a container starts with no network. */
async function warmCache(): Promise<void> {
  const warm = async (version: string): Promise<unknown> => {
    const host = await findHost({ version })
    return Promise.all([sdkSupport(host), hostTypes(host)])
  }
  await Promise.all([...lockedVersions().map(warm), shippedCompanion('codegraph')])
}
