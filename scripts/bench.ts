// Measures every speed target beside its baseline, and prints the tables of docs/performance.md.
// Usage: npm run bench [-- commands|tapes|gateway]. ROUNDS sets how many runs each median is of, and SCALE picks one size.
import { cpus, totalmem } from 'node:os'
import { benchCommands } from './bench/commands.ts'
import { benchGateway } from './bench/gateway.ts'
import { ROUNDS, table } from './bench/measure.ts'
import { benchTapes } from './bench/tapes.ts'

const groups = { commands: benchCommands, tapes: benchTapes, gateway: benchGateway }
const wanted = process.argv.slice(2)

console.log(
  `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}; medians of ${ROUNDS}`,
)
for (const scale of process.env.SCALE ? [Number(process.env.SCALE)] : [1, 10]) {
  const rows = []
  for (const [name, bench] of Object.entries(groups))
    if (wanted.length === 0 || wanted.includes(name)) rows.push(...(await bench(scale)))
  console.log(`\n${scale === 1 ? 'Usual size' : 'Ten times that'}\n\n${table(rows)}`)
}
