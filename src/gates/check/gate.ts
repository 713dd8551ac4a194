import { refuseMissedPeers } from '../../host/adapter/peers.ts'
import { outlineOf } from '../../host/api/outline.ts'
import type { Host } from '../../host/host.ts'
import type { Plugin } from '../../project/plugin.ts'
import { resolveSettings } from '../../project/settings.ts'
import type { Finding } from '../../report/finding.ts'
import { progress } from '../../report/terminal.ts'
import type { Step } from '../../rules/evidence.ts'
import { judge } from '../../rules/judge.ts'
import { inReportOrder, judgeStage } from '../../rules/stages.ts'
import { provenHost } from '../../runtime/contract/proof.ts'
import { codeOf, messageOf } from '../../util/errors.ts'
import { tempFolder } from '../../util/temp-folder.ts'
import { type Compat, readCompat } from '../compat/compat.ts'
import { hasSources } from '../compat/sources.ts'
import { type Gate, type HostFlags, type HostOutcome, hostChoices } from '../runner.ts'
import { runStep } from '../steps.ts'
import { gatherOnHost } from './on-host.ts'
import { placeInManifest } from './package/manifest.ts'
import { preparePackage } from './package/subject.ts'

export function checkGate(flags: HostFlags): Gate<Host> {
  return {
    name: 'check',
    async open(plugins) {
      // A broken dsh-dev.yml is bad input, not a finding.
      const { waive } = resolveSettings(plugins[0])
      using cleanUp = new DisposableStack()
      const { project, subject, evidence, reason } = await preparePackage(plugins, cleanUp.use(tempFolder()).path)
      // Without a build, only sources can be read.
      const isReadable = project && (subject || hasSources(project.plugin) || !project.plugin.manifest.scripts?.build)
      const compat = isReadable ? await readCompat(project) : undefined

      const onHost = async (host: Host): Promise<HostOutcome> => {
        progress(`Checking on DSH ${host.version}`)
        const peers = project ? judge([], { steps: [await peersStep(project.plugin, host)] }) : []
        const api = compat ? await apiFindings(compat, host) : judgeStage('api', {})
        const { evidence: ofHost, gaps } = subject ? await gatherOnHost(subject, host) : { evidence: {}, gaps: [] }
        // A running host itself says which rows it lacks.
        const unseen = api.filter(({ code }) => !subject || code !== 'ROW_MISSING')
        return { findings: inReportOrder([...peers, ...unseen, ...judgeStage('host', ofHost, gaps)]) }
      }
      const choices = project ? hostChoices(project, flags) : []
      const scratch = cleanUp.move()
      return {
        choices,
        waive,
        findHost: (choice) => provenHost(choice, { takesScriptedTurn: true }),
        onHost,
        shared: (versions) => [...judgeStage('package', evidence, [], reason), ...(compat?.promises(versions) ?? [])],
        [Symbol.dispose]: () => scratch.dispose(),
      }
    },
  }
}

/** A host whose catalogue cannot be read is still run. */
async function apiFindings(compat: Compat, host: Host): Promise<Finding[]> {
  try {
    return compat.on(await outlineOf(host))
  } catch (error) {
    if (codeOf(error) !== 'NO_CATALOGUE') throw error
    return judgeStage('api', {}, [{ keys: ['api'], reason: messageOf(error) }])
  }
}

async function peersStep(plugin: Plugin, host: Host): Promise<Step> {
  const step = await runStep('Peer ranges', () => {
    refuseMissedPeers(plugin.manifest, host)
    return `met by DSH ${host.version}`
  })
  if (step.failure) step.failure.place = placeInManifest(plugin, 'peerDependencies')
  return step
}
