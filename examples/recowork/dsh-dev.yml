version: 1

calls:
  - tool: recowork_status
    args: { root: /, destination: etc }
    expect: { error: true, contains: not an allowed root }
