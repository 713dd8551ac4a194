import fs from 'node:fs'

export function apply() {
  const folder = `${process.env.DSH_HOME}`
  fs.mkdirSync(folder, { recursive: true })
  // Fault: most users have no DSH_HOME.
  fs.writeFileSync(`${folder}/state.json`, '')
}
