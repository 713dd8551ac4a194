// Node has read the variable by now, so this process is still measured, and what it starts is not.
if (process.argv[1]?.endsWith('/dsh-dev')) delete process.env.NODE_V8_COVERAGE
