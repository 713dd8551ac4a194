/** Top to bottom. A folder may import its own layer and those below it. */
const layers = [
  ['cli', 'kit'],
  ['docker', 'cache', 'doctor', 'scaffold', 'mcp'],
  ['inspector'],
  ['server', 'check', 'compat', 'eval', 'surface', 'testing', 'gateway'],
  ['install'],
  ['runtime'],
  ['home'],
  ['build'],
  ['project'],
  ['model', 'view', 'connector'],
  ['dsh'],
  ['report', 'util'],
  ['in-host'],
  ['protocol', 'vendor'],
]

module.exports = {
  forbidden: [
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } },
    },
    {
      name: 'tools-stand-alone',
      severity: 'error',
      from: { path: '^src/(check|compat|eval|surface|testing|gateway)/' },
      to: { path: '^src/(check|compat|eval|surface|testing|gateway)/', pathNot: '^src/$1/' },
    },
    ...layers.slice(1).map((layer, above) => ({
      name: `${layer[0]}-imports-down`,
      severity: 'error',
      from: { path: `^src/(${layer.join('|')})/` },
      to: {
        path: `^src/(${layers
          .slice(0, above + 1)
          .flat()
          .join('|')})/`,
      },
    })),
  ],
  options: { includeOnly: '^src/', tsPreCompilationDeps: true },
}
