/** Older hosts say these in the system prompt, and newer ones in the runtime context. */
const VALUES = {
  cwd: [/Your working directory is (\/.*?)\.(?:\n|$)/, /Current working directory: "(\/.*?)"\./],
  host: [/implementation checkout is at (\/.*?)\/?\. The checkout/, /implementation checkout: "(\/.*?)\/?"\./],
  ui: [/Web GUI at https?:\/\/([\w.]+:\d+)/, /Web GUI URL: "https?:\/\/([\w.]+:\d+)/],
}

const RUNTIME_CONTEXT =
  /^(<system-reminder>\n)?(Current runtime context|The following information describes your current session)/

/** Whether a message is the host's description of the run, and not something that a user or a tool wrote. */
export function isContextFromHost(role: string, text: string): boolean {
  return role === 'system' || role === 'developer' || (role === 'user' && RUNTIME_CONTEXT.test(text))
}

/** The values of one run that DSH tells the model, read back from that text. */
export function valuesInPrompt(prompt: string): Record<string, string> {
  const found = Object.entries(VALUES).flatMap(([name, patterns]) => {
    const value = patterns.map((pattern) => pattern.exec(prompt)?.[1]).find(Boolean)
    return value ? [[name, value]] : []
  })
  return Object.fromEntries(found)
}

const CLOCK =
  /^((?:<system-reminder>\n)?Time sampled while preparing turn \d+, step \d+: ).*\n(Browser time zone for this request: ).*\n(Elapsed since the preceding [\w -]+: ).*(?=(?:\n<\/system-reminder>)?$)/

/** Newer hosts tell the model the time, in a message of its own. No two runs, and no two machines, share that. */
export function withoutClock(text: string): string {
  return text.replace(CLOCK, '$1⟦time⟧\n$2⟦zone⟧\n$3⟦elapsed⟧')
}

/** The section that declares every tool as code, without the members for those tools. */
export function withoutTools(section: string, names: string[]): string {
  const member = /^(?: {2}\/\*\*(?:(?!\*\/)[^])*\*\/\n)? {2}"?([^\s":]+)"?: .*\n(?:(?: {4}| {2}[}\])]).*\n)*/gm
  return section.replace(member, (whole, name) => (names.includes(name) ? '' : whole))
}
