import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { accessSync, constants, mkdirSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { buildAll } from '../../build/build.ts'
import { TAPE_FOLDER } from '../../model/tape/folder.ts'
import { resolveProject } from '../../project/project.ts'
import { progress } from '../../report/terminal.ts'
import { Exit } from '../../util/errors.ts'
import { writeText } from '../../util/files.ts'
import { listen, splice } from '../../util/http.ts'
import { untilInterrupted } from '../../util/interrupt.ts'
import { variable } from '../../util/variables.ts'
import { startMirror } from './mirror.ts'
import { containerPath } from './paths.ts'
import { issueRunnerKey } from './runner-keys.ts'

const RESULT_FOLDERS = ['reports', TAPE_FOLDER, '.dsh-dev']

function isWritable(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true })
    accessSync(folder, constants.W_OK)
    return true
  } catch {
    return false
  }
}

/** The `dsh-test` service: runs `command` in the plugin's folder, or stays up for `docker compose exec`. */
export async function serveRunner(command: string[]): Promise<number> {
  const [checkout, copy] = [containerPath('plugin'), containerPath('work/plugin')]
  // A folder that cannot be made in the checkout stays in the copy.
  const shared = RESULT_FOLDERS.filter((name) => isWritable(join(checkout, name)))
  await using _mirror = await startMirror({ checkout, copy, shared }, 'test')
  await buildAll(resolveProject({ plugin: copy }).local)

  // The Web UI works only as localhost: under any other name it is no secure context.
  const forwarder = createServer((socket) => splice(socket, connect(3080, variable('DSH_WEB_HOST') ?? 'dsh-web')))
  await using local = await listen(forwarder)
  using key = issueRunnerKey(containerPath('runner-keys'))
  writeText(join(homedir(), 'dsh-web-url'), `http://localhost:${local.port}/?token=${key.token}\n`, 0o600)

  const [program, ...args] = command
  if (!program) {
    progress('Ready. Get a shell with: docker compose exec dsh-test bash')
    await untilInterrupted()
    return Exit.ok
  }
  const child = spawn(program, args, { cwd: copy, stdio: 'inherit' })
  void untilInterrupted().then(() => child.kill())
  const [status] = await once(child, 'exit')
  return status ?? Exit.interrupted
}
