import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { buildAll } from '../../build/build.ts'
import { TAPE_FOLDER } from '../../model/tape/folder.ts'
import { resolveProject } from '../../project/project.ts'
import { progress } from '../../report/terminal.ts'
import { Exit, reportable } from '../../util/errors.ts'
import { writeText } from '../../util/files.ts'
import { listen, splice } from '../../util/http.ts'
import { untilInterrupted } from '../../util/interrupt.ts'
import { variable } from '../../util/variables.ts'
import { copyCheckout } from './checkout.ts'
import { containerPath } from './paths.ts'
import { issueRunnerKey } from './runner-keys.ts'
import { isWritable } from './volumes.ts'

const RESULT_FOLDERS = ['reports', TAPE_FOLDER, '.dsh-dev']

/** The `dsh-test` service: runs `command` in the plugin's folder, or stays up for `docker compose exec`. */
export async function serveRunner(command: string[]): Promise<number> {
  const shared = RESULT_FOLDERS.filter((name) => isWritable(join(containerPath('plugin'), name)))
  const kept = RESULT_FOLDERS.filter((name) => !shared.includes(name))
  if (kept.length > 0)
    progress(`warn The plugin's folder is not writable: ${kept.join(', ')} will stay in this container.`)
  await using checkout = await copyCheckout('work', shared)
  try {
    await checkout.provideDependencies('test')
    await buildAll(resolveProject({ plugin: checkout.plugins }).local)
  } catch (error) {
    // A runner with no command stays up after a failed build, since the author will fix it and each test builds again.
    if (command.length > 0) throw error
    progress(`error ${reportable(error).message}`)
  }

  // The Web UI works only as localhost: under any other name it is no secure context.
  const forwarder = createServer((socket) => splice(socket, connect(3080, variable('DSH_WEB_HOST') ?? 'own-web')))
  await using local = await listen(forwarder)
  using key = issueRunnerKey(containerPath('runner-keys'))
  writeText(join(homedir(), 'dsh-web-url'), `http://localhost:${local.port}/?token=${key.token}\n`, 0o600)

  const [program, ...args] = command
  if (!program) {
    progress('Ready. Get a shell with: dsh-dev compose exec dsh-test bash')
    await untilInterrupted()
    return Exit.ok
  }
  const child = spawn(program, args, { cwd: checkout.plugins[0], stdio: 'inherit' })
  void untilInterrupted().then(() => child.kill())
  const [status] = await once(child, 'exit')
  return status ?? Exit.interrupted
}
