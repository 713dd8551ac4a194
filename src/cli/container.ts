import { serveGatewayRole } from '../container/gateway.ts'
import { serveRunner } from '../container/runner.ts'
import { imageSourceDigest } from '../container/source-digest.ts'
import { serveWeb } from '../container/web.ts'
import { findHost } from '../host/host.ts'
import { sdkSupport } from '../host/sdk.ts'
import { shippedCompanion } from '../profile/shipped.ts'
import { badInput } from '../support/errors.ts'

/** What the images run. */
export default async function (role: string, command: string[]): Promise<void> {
  if (role === 'web') await serveWeb()
  else if (role === 'test') process.exitCode = await serveRunner(command)
  else if (role === 'gateway') await serveGatewayRole()
  else if (role === 'warm') await Promise.all([findHost({}).then(sdkSupport), shippedCompanion('codegraph')])
  else if (role === 'digest') console.log(imageSourceDigest())
  else throw badInput('BAD_ROLE', `There is no container role "${role}".`, 'Use web, gateway or test.')
}
