import { basename, join } from 'node:path'
import { identifyModel } from '../../model/endpoint.ts'
import { serveModel } from '../../model/server.ts'
import { normalizeBaseUrl } from '../../model/settings.ts'
import { readTape, tapePaths, writeTape } from '../../model/tape/file.ts'
import { describeUnused } from '../../model/tape/miss.ts'
import type { MaskRules } from '../../model/tape/normalize.ts'
import { Player } from '../../model/tape/player.ts'
import { Recorder } from '../../model/tape/recorder.ts'
import { readConfigFile } from '../../project/config-file.ts'
import { locate } from '../../project/locate.ts'
import { secretsIn } from '../../util/secrets.ts'
import { redactor } from '../../report/redactor.ts'
import { progress } from '../../report/terminal.ts'
import { badInput, failed, unlessBroken } from '../../util/errors.ts'
import { jsonText, writeText } from '../../util/files.ts'
import { untilInterrupted } from '../../util/interrupt.ts'
import { userPath } from '../../util/paths.ts'
import { portNumber, variable } from '../../util/variables.ts'

interface Flags {
  dir: string
  name?: string
  port?: string
  upstream?: string
}

export default function (flags: Flags): Promise<void> {
  if (flags.name !== undefined && !/^\w[\w.-]*$/.test(flags.name)) {
    throw badInput('BAD_NAME', `"${flags.name}" is not a tape's name.`, 'Use letters, digits, dots and hyphens.')
  }
  const { masks = {}, config = {} } = readConfigFile(unlessBroken(() => locate(undefined, 'none')[0]) ?? process.cwd())
  const rules = { known: secretsIn(...Object.values(config), process.env), patterns: masks }
  redactor.learn(rules.known)
  const port = portNumber('--port', flags.port)
  const path = join(userPath(flags.dir), `${flags.name ?? 'tape'}.yml`)
  if (flags.upstream !== undefined) return record(path, normalizeBaseUrl(flags.upstream, '--upstream'), rules, port)
  return replay(flags.name ? [path] : tapePaths(userPath(flags.dir)), rules, port)
}

async function record(path: string, baseUrl: string, rules: MaskRules, port: number | undefined): Promise<void> {
  const upstream = { baseUrl, apiKey: variable('LOCAL_API_KEY') }
  const recorder = new Recorder(upstream, rules)
  await using server = await serveModel(
    {
      chat: (...request) => recorder.answer(...request),
      modelNames: () => [],
      onRefused: (message) => recorder.failures.push(message.slice(0, -1)),
    },
    port,
  )
  console.log(server.baseUrl)
  progress(`Recording from ${baseUrl}. Ctrl-C saves ${path}.`)
  await untilInterrupted()

  const { exchanges, failures, serverFaults, isBusy } = recorder
  let fault = failures[0] ?? serverFaults[0]
  if (isBusy) fault ??= 'A reply was still coming'
  if (exchanges.every(({ reply }) => (reply.status ?? 200) !== 200)) fault ??= 'The model answered no request'
  if (fault)
    throw failed('RECORDING_FAILED', `${fault.replace(/\.$/, '')}. Nothing was saved.`, `${path} is as it was.`)
  await writeTape(path, {
    recordedFrom: await identifyModel(upstream, recorder.modelName),
    exchanges,
  })
  progress(`Saved ${exchanges.length} exchanges.`)
}

async function replay(paths: string[], rules: MaskRules, port: number | undefined): Promise<void> {
  if (paths.length === 0)
    throw badInput('NO_TAPE', 'That folder has no tape.', 'Record one with "dsh-dev tape record".')
  const player = new Player(
    paths.values().map((path) => ({ name: basename(path), ...readTape(path) })),
    rules,
  )
  const journal = userPath('reports/tape-journal.json')
  const chat: Parameters<typeof serveModel>[0]['chat'] = (...request) => {
    const miss = player.answer(...request)
    if (!miss) return
    writeText(journal, jsonText(player.journal))
    progress(`${miss.report}\nEvery request so far is in ${journal}.`)
  }
  const refused: string[] = []
  const onRefused = (message: string): void => {
    refused.push(message)
  }
  await using server = await serveModel({ chat, modelNames: () => player.modelNames, onRefused }, port)
  console.log(server.baseUrl)
  await untilInterrupted()
  const { misses, unused } = player
  let fault = refused[0]
  if (misses.length > 0) fault = `${misses.length} of ${player.journal.length} requests matched nothing.`
  if (unused.length > 0) fault ??= describeUnused(unused)
  if (fault) throw failed('REPLAY_FAILED', fault, 'If the change is meant, record again with "dsh-dev tape record".')
}
