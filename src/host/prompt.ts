/** The values of one run that DSH writes into its system prompt, read back from it. */
export function valuesInPrompt(prompt: string): Record<string, string> {
  const found = {
    cwd: /Your working directory is (\/.*?)\.(?:\n|$)/.exec(prompt)?.[1],
    host: /implementation checkout is at (\/.*?)\/?\. The checkout/.exec(prompt)?.[1],
    ui: /Web GUI at https?:\/\/([\w.]+:\d+)/.exec(prompt)?.[1],
  }
  return Object.fromEntries(Object.entries(found).flatMap(([name, value]) => (value ? [[name, value]] : [])))
}
