- insert:
    - id: dsh-my-plugin
      name: dsh-my-plugin
