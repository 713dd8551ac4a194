import type { PromptAssembly } from '@deepseek-ai/dsh-system-prompt'

/** The sections that have text, by name, with their variables filled in. */
export function filledSections({ sections, variables }: PromptAssembly): Record<string, string> {
  const filled = (text: string): string => text.replace(/\{\{(\w+)\}\}/g, (whole, name) => variables[name] ?? whole)
  return Object.fromEntries(sections.filter(({ text }) => text).map(({ name, text }) => [name, filled(text)]))
}
