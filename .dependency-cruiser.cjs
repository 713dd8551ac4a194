/** Top to bottom. A folder may import its own layer and those below it. */
const layers = [
  ['cli'],
  ['container', 'stack', 'doctor', 'scaffold'],
  ['dev', 'check', 'surface', 'testing', 'gateway'],
  ['install'],
  ['instance', 'contract'],
  ['profile', 'plugin', 'dsh', 'model', 'view', 'connector'],
  ['support'],
  ['in-host', 'kit'],
]

module.exports = {
  forbidden: [
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } },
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
