export * from '../../../src/connector/index.ts'
