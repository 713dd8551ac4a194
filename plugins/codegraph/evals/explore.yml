cases:
  - name: builds an index when asked
    prompt: Build a code index of this workspace.
    files:
      sum.js: export function sumOfSquares(a, b) { return a * a + b * b }
    calls: codegraph_init
  - name: explores once there is an index
    prompt: Index this workspace, then use the index to show how sumOfSquares works.
    files:
      sum.js: export function sumOfSquares(a, b) { return a * a + b * b }
    calls: [codegraph_init, { tool: codegraph_explore, args: { query: /sumOfSquares/ } }]
  - name: builds none for a general question
    prompt: In one sentence, what is a closure?
    neverCalls: codegraph_*
