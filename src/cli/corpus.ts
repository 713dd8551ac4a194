import { setUpPlugin } from '../instance/plugin-setup.ts'
import { type Plugin, findPluginDir } from '../plugin/plugin.ts'
import { failed } from '../support/errors.ts'
import type { Finding } from '../support/report.ts'
import {
  type Corpus,
  TAPE_FOLDER,
  buildDigest,
  corpusDiff,
  readStamp,
  stampPath,
  takeCorpus,
  tapeStates,
  writeStamp,
} from '../testing/corpus.ts'
import { type GateFlags, findingsText, finishGate } from './findings.ts'
import { printResult } from './output.ts'

const RESTAMP = 'Run "npm run test:e2e:replay", then "npm run corpus:stamp".'

export default async function (
  flags: GateFlags & { plugin?: string; hostVersion?: string },
  command: { name(): string },
): Promise<void> {
  const setup = await setUpPlugin(findPluginDir(flags.plugin, 'none'), flags)
  const corpus = await takeCorpus(setup)
  if (command.name() === 'stamp') return stamp(flags, setup.plugin, corpus)
  const findings = [{ name: 'Corpus', ...check(setup.plugin, corpus) }]
  finishGate(flags, [{ name: 'corpus', findings }], findingsText(findings), { findings })
}

function check(plugin: Plugin, corpus: Corpus): Omit<Finding, 'name'> {
  const [stamped, tapes] = [readStamp(plugin), tapeStates(plugin, corpus)]
  if (tapes.length === 0)
    return { status: 'ok', detail: `No test has recorded a tape in ${TAPE_FOLDER}, so none is stale.` }
  const stale = tapes.filter((tape) => tape.isStale).map((tape) => tape.name)
  const fix =
    stale.length > 0 ? `Record again with "npm run test:e2e:record": ${stale.join(', ')}. ${RESTAMP}` : RESTAMP
  if (!stamped) return { status: 'fail', detail: 'The tapes have no stamp.', fix }
  const diff = corpusDiff(stamped.corpus, corpus)
  if (diff) return { status: 'fail', detail: `What the model reads has changed. [-stamped-] {+now+}\n${diff}`, fix }
  if (stale.length > 0)
    return { status: 'fail', detail: 'Some tapes were recorded when the model read something else.', fix }
  if (stamped.build === buildDigest(plugin))
    return { status: 'ok', detail: 'The model reads what it read when the tapes were stamped.' }
  return {
    status: 'warn',
    detail: 'The build has changed, but not what the model reads at the start of a session.',
    fix,
  }
}

function stamp(flags: GateFlags, plugin: Plugin, corpus: Corpus): void {
  const tapes = tapeStates(plugin, corpus)
  if (tapes.length === 0)
    throw failed('NO_TAPES', `No test has recorded a tape in ${TAPE_FOLDER}.`, 'Run "npm run test:e2e:record" first.')
  const unproven = tapes.filter((tape) => !tape.isGreen).map((tape) => tape.name)
  if (unproven.length > 0) {
    throw failed(
      'NOT_REPLAYED',
      `These tapes have not replayed green on this build: ${unproven.join(', ')}.`,
      `${RESTAMP} Delete a tape whose test is gone.`,
    )
  }
  writeStamp(plugin, corpus)
  printResult(flags, { ok: true, stamp: stampPath(plugin), tapes: tapes.map((tape) => tape.name) }, [
    `Stamped ${tapes.length} tapes in ${stampPath(plugin)}.`,
  ])
}
