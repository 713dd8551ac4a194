/** Top to bottom. A folder may import its own layer and those below it. */
const layers = [
  ['cli', 'kit'],
  ['stack', 'doctor', 'scaffold'],
  ['dev'],
  ['eval', 'testing', 'gateway', 'install'],
  ['gates'],
  ['rules'],
  ['runtime'],
  ['home'],
  ['build'],
  ['project'],
  ['model', 'view', 'connector'],
  ['host'],
  ['report', 'util'],
  ['vendor'],
]

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    {
      name: 'inside-stands-alone',
      comment: 'It is loaded into DSH, where all else of ours would only slow the boot.',
      severity: 'error',
      from: { path: '^src/host/inside/' },
      to: { path: '^src/', pathNot: '^src/(host/(inside|protocol)/|util/(secrets|url-secrets|json-lines)[.]ts)' },
    },
    {
      name: 'patches-are-internals',
      comment: 'Only internals/ may patch the host. The probe asks which hooks are missing.',
      severity: 'error',
      from: { pathNot: '^src/host/inside/(internals/|probe/probe[.]ts)' },
      to: { path: '^src/host/inside/internals/hooks[.]ts' },
    },
    {
      name: 'rules-are-pure',
      comment: 'A rule judges evidence. It may take only types from what runs hosts and reads files.',
      severity: 'error',
      from: { path: '^src/rules/' },
      to: { path: '^src/(runtime|home|build|project)/', dependencyTypesNot: ['type-only'] },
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
