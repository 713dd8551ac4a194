- insert:
    - id: dsh-recowork
      name: dsh-recowork
