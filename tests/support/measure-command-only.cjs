// For dsh-dev and Playwright's workers. Node has read the variable by now, so this process is still measured,
// and what it starts is not.
if (/\/(dsh-dev|workerProcessEntry\.js)$/.test(process.argv[1])) delete process.env.NODE_V8_COVERAGE
