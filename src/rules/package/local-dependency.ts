import { at } from '../../report/place.ts'
import { type Rule, defineRule } from '../rule.ts'

const LOCAL_SPEC = /^(link:|workspace:|file:|portal:|catalog:|\.{0,2}\/)/

export const localDependency: Rule = defineRule({
  code: 'LOCAL_DEPENDENCY',
  severity: 'error',
  waivable: false,
  subject: 'package',
  stages: ['package'],
  title: 'Dependencies',
  means: 'A dependency exists only on your machine.',
  help: 'Publish it and give it a version range, or inline it.',
  needs: ['dependencies'],
  judge: ({ dependencies }) =>
    dependencies
      .filter(({ spec }) => LOCAL_SPEC.test(spec))
      .map(({ name, spec, place }) => ({
        message: `The dependency ${name} is "${spec}"${at(place)}, which exists only on this machine.`,
        place,
      })),
  passes: () => [{ message: 'none is local' }],
})
