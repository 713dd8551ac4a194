- insert:
    - id: dsh-reactive-resume
      name: dsh-reactive-resume
