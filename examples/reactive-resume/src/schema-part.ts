interface Schema {
  properties?: Record<string, Schema>
  items?: Schema
  anyOf?: Schema[]
  oneOf?: Schema[]
}

/** The whole schema is more than a small model's window. */
const MOST_CHARACTERS = 6000

/** What a patch may put at a JSON Pointer. A part that is too long is given as the paths inside it. */
export function schemaAt(whole: Schema, path: string): string {
  const formsOf = (schema: Schema): Schema[] => (schema.anyOf ?? schema.oneOf)?.flatMap(formsOf) ?? [schema]
  const fieldsOf = (forms: Schema[]): string[] => [
    ...new Set(forms.flatMap(({ properties = {}, items }) => (items ? ['0'] : Object.keys(properties)))),
  ]
  let forms = formsOf(whole)
  let reached = ''
  const inside = (): string =>
    fieldsOf(forms)
      .map((field) => `${reached}/${field}`)
      .join(', ') || 'nothing'
  for (const part of path.split('/').filter(Boolean)) {
    const next = forms.flatMap(
      ({ properties = {}, items }) =>
        (/^(\d+|-)$/.test(part) && items) || (Object.hasOwn(properties, part) && properties[part]) || [],
    )
    if (next.length === 0) throw new Error(`A resume has no ${reached}/${part}. There is: ${inside()}.`)
    forms = next.flatMap(formsOf)
    reached = `${reached}/${part}`
  }
  const text = [...new Set(forms.map((form) => JSON.stringify(form)))].join('\nor\n')
  return text.length <= MOST_CHARACTERS || fieldsOf(forms).length === 0 ? text : `Ask for one of: ${inside()}.`
}
