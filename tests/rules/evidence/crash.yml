steps:
  - title: Install
    detail: dsh plugin add works
  - title: Patch rows
    detail: all apply
  - title: Running
    failure:
      code: BOOT_FAILED
      message: "DSH 0.2.1-rc.2 crashed: unheeded (cases/boot-failed/rejection/faulty.js:4)"
      nextStep: Correct the code or the config at that place. "dsh-dev dev" tries again on each save.
      place:
        file: cases/boot-failed/rejection/faulty.js
        line: 4
      isMachinesFault: false
boots:
  - occasion: start
    inactive: []
    unknownKeys: []
  - occasion: sdk
    inactive: []
    unknownKeys: []
profiles:
  - profile: headless
    hostVersion: 0.2.1-rc.2
    outcome: exited
    cause: unheeded (cases/boot-failed/rejection/faulty.js:4)
    place:
      file: cases/boot-failed/rejection/faulty.js
      line: 4
  - profile: sdk
    hostVersion: 0.2.1-rc.2
    outcome: answered
