version: 1

calls:
  - tool: greet
    args: { name: Ada }
    expect: { equals: "Hello, Ada!" }
