- insert:
    - id: dsh-codegraph
      name: dsh-codegraph
