import * as fc from 'fast-check'

fc.configureGlobal({ seed: 20261231, numRuns: 200 })
