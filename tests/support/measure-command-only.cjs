// Node has read the variable by now, so dsh-dev and the test runners' workers are still measured, and what they start is not.
if (/\/(dsh-dev|workerProcessEntry\.js|workers\/forks\.js)$/.test(process.argv[1])) {
  delete process.env.NODE_V8_COVERAGE
}
// These run next to none of our code, and measuring makes them several times slower.
else if (/\/(npm|npx|np[mx]-cli\.js|tsc|playwright|vitest)$/.test(process.argv[1])) {
  require('node:v8').stopCoverage()
  require('node:module').enableCompileCache(`${process.env.XDG_CACHE_HOME}/compiled`)
}
