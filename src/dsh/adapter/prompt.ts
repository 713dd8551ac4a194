/** The values of one run that DSH writes into its system prompt, read back from it. */
export function valuesInPrompt(prompt: string): Record<string, string> {
  const found = {
    cwd: /Your working directory is (\/.*?)\.(?:\n|$)/.exec(prompt)?.[1],
    host: /implementation checkout is at (\/.*?)\/?\. The checkout/.exec(prompt)?.[1],
    ui: /Web GUI at https?:\/\/([\w.]+:\d+)/.exec(prompt)?.[1],
  }
  return Object.fromEntries(Object.entries(found).flatMap(([name, value]) => (value ? [[name, value]] : [])))
}

const CLOCK =
  /^(Time sampled while preparing turn \d+, step \d+: ).*\n(Browser time zone for this request: ).*\n(Elapsed since the preceding [\w -]+: ).*$/

/** Newer hosts tell the model the time, in a message of its own. No two runs, and no two machines, share that. */
export function withoutClock(text: string): string {
  return text.replace(CLOCK, '$1⟦time⟧\n$2⟦zone⟧\n$3⟦elapsed⟧')
}
