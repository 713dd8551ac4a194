
# "dsh-dev check" and "dsh-dev surface --probe" run these.
calls:
  - tool: mcp__my-plugin__add
    args: { a: 2, b: 3 }
    expect: { equals: "5" }
