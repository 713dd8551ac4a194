import { Command, Option, type OptionValues } from 'commander'
import { packageVersion } from '../util/paths.ts'

export const program: Command = new Command('dsh-dev')
  .description('The development platform for DeepSeek Harness plugins')
  .version(packageVersion())
  .showHelpAfterError('(--help lists what it takes)')
  .enablePositionalOptions()
  .exitOverride()

// oxlint-disable-next-line typescript/no-explicit-any -- each command types its own arguments
type Loader = (flags: OptionValues) => Promise<{ default: (...args: any[]) => Promise<void> | void }>

/** A command's code is loaded only when it runs: start-up time counts in every speed target. */
function command(usage: string, summary: string, load: Loader, parent = program): Command {
  return parent
    .command(usage, { hidden: summary === '' })
    .description(summary)
    .action(async function (this: Command, ...args: unknown[]) {
      try {
        const { default: run } = await load(this.opts())
        await run(...args)
      } catch (error) {
        // The error is written to the report files, which would otherwise still show an earlier, green run.
        if (this.options.some(({ long }) => long === '--junit')) {
          const { reportError } = await import('./findings.ts')
          reportError(this.opts(), this.name(), error)
        }
        throw error
      }
    })
}

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value]

const PLUGIN = [
  '--plugin <dir>',
  'a plugin under development, or a workspace of them; may repeat (PLUGIN_DIR)',
  repeated,
] as const
const HOME = ['--dsh-home <dir>', 'the DSH home (DSH_HOME, ~/.dsh)'] as const
const HOST = ['--host-version <version>', 'a published DSH version (DSH_HOST_VERSION)'] as const
const ALL_HOSTS = [
  '--all-hosts',
  'on each host of dsh-dev.yml, else each locked one that the peer ranges allow',
] as const
const PORT = ['--port <number>', "the Web UI's port (DSH_PORT; else a free one from 3080)"] as const
const INSPECT = ['--inspect [port]', 'open a debugger on the host, on loopback (9229)'] as const
const INSPECT_BRK = ['--inspect-brk [port]', 'the same, and wait for it before any plugin starts'] as const
const JUNIT = ['--junit <file>', 'also write the result as JUnit XML'] as const
const SARIF = ['--sarif <file>', 'also write the findings as SARIF, for code scanning'] as const
const JSON_FLAG = ['--json', 'print the result as JSON'] as const

command('install', 'set up a DSH home with the plugin linked', () => import('./machine/install.ts'))
  .option(...PLUGIN)
  .option(...HOME)
  .option(...HOST)
  .option('--dry-run', 'show the diff and change nothing')
  .option('--adopt-existing', 'take over hand-written entries that clash')
  .option(...JSON_FLAG)

command('uninstall', 'take back what install added', () => import('./machine/uninstall.ts'))
  .option(...HOME)
  .option(...JSON_FLAG)

command('new <dir>', 'write a working plugin with tests', () => import('./author/new.ts'))
  .addOption(
    new Option('--template <name>', 'the kind of plugin')
      .choices(['tool', 'mcp-bridge', 'web-ui', 'settings', 'hooks'])
      .default('tool'),
  )
  .option(...JSON_FLAG)

command('init', 'adopt a plugin that dsh-dev did not make', () => import('./author/init.ts'))
  .option(...PLUGIN)
  .option(...HOST)
  .option('--dry-run', 'show the plan and change nothing')
  .option(...JSON_FLAG)

command('upgrade', 'bring the plugin to this dsh-dev, and to another host', () => import('./author/upgrade.ts'))
  .option(...PLUGIN)
  .option(HOST[0], 'a DSH version to add to its matrix')
  .option('--dry-run', 'show what would be done and change nothing')
  .option(...JSON_FLAG)

command('dev', 'serve the Web UI with the plugin, reloading it on every save', () => import('./author/dev.ts'))
  .option(...PLUGIN)
  .option(...PORT)
  .option(...HOST)
  .option('--no-open', 'do not open a browser')
  .option(...INSPECT)
  .option(...INSPECT_BRK)
  .option('--json', "print the server's events as JSON, one a line")

command('mcp', 'serve the dev server to a coding agent, as MCP over stdio', () => import('./author/mcp.ts'))
  .option(...PLUGIN)
  .option(...HOST)

command('call <tool> [json]', 'run one tool on the real host, with no model', ({ dev }) =>
  dev ? import('./author/call-dev.ts') : import('./author/call.ts'),
)
  .option(...PLUGIN)
  .option(...HOST)
  .addOption(new Option('--dev', 'in the host of the running dev').conflicts(['hostVersion', 'inspect', 'inspectBrk']))
  .option('--approve', 'allow what the tool asks approval for')
  .option(...INSPECT)
  .option(...INSPECT_BRK)
  .option(...JSON_FLAG)

command('check', 'pack the plugin and try it as its users would', () => import('./gates/check.ts'))
  .option(...PLUGIN)
  .option(HOST[0], `${HOST[1]}; may repeat`, repeated)
  .option(...ALL_HOSTS)
  .option(...JSON_FLAG)
  .option(...JUNIT)
  .option(...SARIF)

command('compat', 'say what the plugin uses that a host lacks, with no boot', () => import('./gates/compat.ts'))
  .option(...PLUGIN)
  .option(HOST[0], `${HOST[1]}; may repeat`, repeated)
  .option(...ALL_HOSTS)
  .option(...JSON_FLAG)
  .option(...JUNIT)
  .option(...SARIF)

command('api [name]', "show or search the host's services, events, slots and types", () => import('./author/api.ts'))
  .option('--diff <version>', 'list what has changed since that host')
  .option(...PLUGIN)
  .option(...HOST)
  .option(...JSON_FLAG)

command('surface', 'fail if what the model can call has changed', () => import('./gates/surface.ts'))
  .option(...PLUGIN)
  .option('--dsh-home <dir>', "check this home's whole web profile, in place of a plugin")
  .option(...HOST)
  .option(...ALL_HOSTS)
  .option('--update', 'accept the changes into the baseline')
  .option('--baseline <file>', 'the baseline (.dsh-dev/surface.json)')
  .option('--probe', 'also run the calls of dsh-dev.yml')
  .option('--html <file>', 'also write the report as one page')
  .option(...JSON_FLAG)
  .option(...JUNIT)
  .option(...SARIF)

command(
  'eval [files...]',
  'measure how a real model uses the plugin, on the cases in evals/',
  () => import('./gates/eval.ts'),
)
  .option(...PLUGIN)
  .option(...HOST)
  .option('--runs <number>', 'how often to run each case', '10')
  .option('--concurrency <number>', 'how many runs at once', '3')
  .option('--timeout <seconds>', 'how long one run may take', '300')
  .option('--min <rate>', 'fail below this pass rate, as in 0.8')
  .option('--compare <file>', 'say whether this run differs from that saved one')
  .option('--html <file>', 'also write one page, with each failing transcript')
  .option(...JSON_FLAG)

const tape = program.command('tape').description('run the record and replay proxy alone')
command(
  'record',
  'pass requests to a model, and save them on Ctrl-C',
  () => import('./author/tape.ts'),
  tape,
).requiredOption('--upstream <url>', "the model's base URL")
command('replay', 'answer from tapes only', () => import('./author/tape.ts'), tape)
for (const mode of tape.commands) {
  mode
    .requiredOption('--dir <dir>', 'the folder of tapes')
    .option('--name <name>', 'one tape in it (record: "tape"; replay: all)')
    .option('--port <number>', 'the port to listen on (a free one)')
}

const corpus = program.command('corpus').description('are the tapes stale?')
command('check', 'compare what the model reads with the stamp', () => import('./gates/corpus.ts'), corpus)
  .option(...JUNIT)
  .option(...SARIF)
command('stamp', 'note what the model reads, after a green replay', () => import('./gates/corpus.ts'), corpus)
for (const mode of corpus.commands)
  mode
    .option(...PLUGIN)
    .option(...HOST)
    .option(...ALL_HOSTS)
    .option(...JSON_FLAG)
command(
  'prune',
  'list the tapes that have no test, and offer to remove them',
  () => import('./gates/corpus-prune.ts'),
  corpus,
)
  .option(...PLUGIN)
  .option('-y, --yes', 'remove them without asking')
  .option(...JSON_FLAG)

command('up', 'start the Compose stack with the plugin in it', () => import('./stack/up.ts'))
  .option(...PLUGIN)
  .option(...PORT)
  .addOption(new Option('--model <where>', 'where the model server runs, in place of choosing').choices(['gpu', 'cpu']))
  .option('--build', 'build the images even if they are current')
  .option('--inspect', "open a debugger on dsh-web's host, behind its token")
  .option('--inspect-brk', 'the same, and wait for it before any plugin starts')
  .option(...JSON_FLAG)

command('down [name]', 'stop the stack, or the one of that name, keeping its data', () => import('./stack/down.ts'))
  .option(...PLUGIN)
  .option('--volumes', 'also delete its sessions, settings, credentials and workspace')
  .option('--weights', "also delete the model's weights, which all stacks share")
  .option('--keep-model', 'leave the model server up even if nothing else uses it')
  .option(...JSON_FLAG)

command('status', "show the stack's services and its URL", () => import('./stack/status.ts'))
  .option('--all', 'list every stack on this engine')
  .option(...PLUGIN)
  .option(...JSON_FLAG)

command('compose <args...>', "run Docker Compose, aimed at this plugin's stack", () => import('./stack/compose.ts'))
  .option(...PLUGIN)
  .passThroughOptions()
  .allowUnknownOption()

command('logs [service]', "print the stack's logs", () => import('./stack/logs.ts'))
  .option(...PLUGIN)
  .option('-f, --follow', 'keep printing')
  .option('--tail <lines>', 'how many lines of each service', '200')
  .option(...JSON_FLAG)

command(
  'doctor',
  'find what is wrong with this machine, the home or the model server',
  () => import('./machine/doctor.ts'),
)
  .option(...PLUGIN)
  .option(...HOME)
  .option(...HOST)
  .option(...JSON_FLAG)

command('hosts', 'list the DSH versions that are locked, cached and in use', () => import('./machine/hosts.ts'))
  .option('--matrix', "print only the plugin's hosts, as a JSON list for CI")
  .option(...PLUGIN)
  .option(...HOME)
  .option(...JSON_FLAG)

const cache = program.command('cache').description('list or clear what dsh-dev keeps on this machine')
command(
  'list',
  'list the cache, the temporary folders of killed runs and the waiting hosts',
  () => import('./machine/cache.ts'),
  cache,
).option(...JSON_FLAG)
command('clear', 'remove those, apart from downloads', () => import('./machine/cache.ts'), cache)
  .option('--all', 'also remove the downloads: Node, hosts, companions and types')
  .option(...JSON_FLAG)

command('gateway', 'serve the SDK runtime over WebSockets (needs GATEWAY_TOKEN)', () => import('./stack/gateway.ts'))
  .option(...PLUGIN)
  .option(...HOST)
  .option('--port <number>', 'the port to listen on (GATEWAY_PORT, 8765; 0 picks one)')

command('bridge [url]', 'relay stdio to a gateway, for the official SDK client', () => import('./author/bridge.ts'))

command(
  'build',
  "bundle the plugin's src/ into the files that its manifest offers",
  () => import('./author/build.ts'),
).option(...PLUGIN)

command('types', "link the host's types into this folder's node_modules", () => import('./author/types.ts')).option(
  ...HOST,
)

command('container <role> [command...]', '', () => import('./stack/container.ts'))
