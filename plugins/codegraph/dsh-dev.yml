version: 1

calls:
  - tool: codegraph_status
    expect: no index
  - tool: write
    args: { file_path: sum.js, content: "export function sumOfSquares(a, b) { return a * a + b * b }" }
  - tool: codegraph_init
  - tool: codegraph_explore
    args: { query: sumOfSquares }
    expect: a * a + b * b
