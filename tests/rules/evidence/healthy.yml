steps:
  - title: Install
    detail: dsh plugin add works
  - title: Patch rows
    detail: all apply
boots:
  - occasion: start
    inactive: []
    unknownKeys: []
  - occasion: restart
    inactive: []
    unknownKeys: []
  - occasion: saved settings
    inactive: []
    unknownKeys: []
  - occasion: removal
    inactive: []
    unknownKeys: []
  - occasion: headless
    inactive: []
    unknownKeys: []
  - occasion: sdk
    inactive: []
    unknownKeys: []
turns:
  - &a13
    preset: standard
    isFirst: true
    isInDefaultPreset: true
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: glob
          args:
            pattern: "*.md"
          result: README.md
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: &a1
          - name: ask_user_question
            schemaType: object
          - name: bash
            schemaType: object
          - name: create_goal
            schemaType: object
          - name: draw
            schemaType: object
          - name: echo
            schemaType: object
          - name: edit
            schemaType: object
          - name: exit_plan_mode
            schemaType: object
          - name: get_goal
            schemaType: object
          - name: glob
            schemaType: object
          - name: grep
            schemaType: object
          - name: interrupt_agent
            schemaType: object
          - name: job_kill
            schemaType: object
          - name: job_list
            schemaType: object
          - name: job_output
            schemaType: object
          - name: late
            schemaType: object
          - name: list_agents
            schemaType: object
          - name: present
            schemaType: object
          - name: read
            schemaType: object
          - name: read_image
            schemaType: object
          - name: run
            schemaType: object
          - name: say_hi
            schemaType: object
          - name: schedule_create
            schemaType: object
          - name: schedule_delete
            schemaType: object
          - name: schedule_list
            schemaType: object
          - name: schedule_update
            schemaType: object
          - name: send_message
            schemaType: object
          - name: set_up
            schemaType: object
          - name: skill
            schemaType: object
          - name: subagent
            schemaType: object
          - name: subagent_fork
            schemaType: object
          - name: todo_write
            schemaType: object
          - name: update_goal
            schemaType: object
          - name: web_fetch
            schemaType: object
          - name: workflow
            schemaType: object
          - name: working_directory
            schemaType: object
          - name: write
            schemaType: object
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… ee9687ec
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… fa4a08fd
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… ee9687ec
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… fa4a08fd
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
          - role: user
            text: Current runtime context. This snapshot s… c185c3a4
    prompts: &a12
      - &a2
        sections: &a6
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          letters: Dear {{customer}}
          manual: A short manual.
          where: /temporary/machine/workspace
          year: "2027"
          context:file-reference: Tokens prefixed with @ are paths the use… 63738afd
          tool:bash: "Check the [exit code: N] marker on every bash result; investigate failures before moving on."
          tool:read: Use the read tool — not shell commands l… 4a23d2ec
          tool:write: Read an existing file before overwriting… 06221af3
          tool:edit: Read a file before editing it (the defau… 89df623d
          tool:glob: Use the glob tool — not shell find — to discover files by path pattern.
          tool:grep: Use the grep tool — not shell grep or rg… 5cf488ba
          tool:jobs: Track every background job id you start.… ba71da85
          tool:web_search: web_search results are external, untrust… 4142c297
          tool:web_fetch: web_fetch returns external, untrusted pa… 4fe4c0ce
          tool:goal: create_goal may infer goal intent from a… ebf10b6a
          tool:workflow: Use the workflow tool ONLY when the user… 4e6240ce
          tool:subagent: Start independent delegations with `suba… eae4b8a3
          ui:deliverable-file-references: Prefer showing the primary results withi… e8a2eb8d
          harness:source: The runtime context names the DeepSeek H… cacb12df
          app:web-surface: You are interacting with the user throug… 7496863f
        tools:
          ask_user_question: '{"name":"ask_user_question","description… c1cb6aa6'
          bash: '{"name":"bash","description":"Execute a … 2cd3aa46'
          create_goal: '{"name":"create_goal","description":"Cre… c9bbba75'
          draw: '{"name":"draw","description":"The draw tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          echo: '{"name":"echo","description":"The echo tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          edit: '{"name":"edit","description":"Edit an ex… 774b6ec1'
          exit_plan_mode: '{"name":"exit_plan_mode","description":"… 3b9f5df3'
          get_goal: '{"name":"get_goal","description":"Read t… 628b5232'
          glob: '{"name":"glob","description":"Find files… 978b1b9a'
          grep: '{"name":"grep","description":"Search fil… e101053d'
          interrupt_agent: '{"name":"interrupt_agent","description":… 940b0ef6'
          job_kill: '{"name":"job_kill","description":"Reques… 733afeb8'
          job_list: '{"name":"job_list","description":"List y… e2eb1103'
          job_output: '{"name":"job_output","description":"Read… a64fa948'
          late: '{"name":"late","description":"The late tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          list_agents: '{"name":"list_agents","description":"Lis… feec8afc'
          present: '{"name":"present","description":"Declare… d26ab1ff'
          read: '{"name":"read","description":"Read a UTF… 04804d3b'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
          run: '{"name":"run","description":"Run.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          say_hi: '{"name":"say_hi","description":"The say_… 7602074c'
          schedule_create: '{"name":"schedule_create","description":… ec0fee91'
          schedule_delete: '{"name":"schedule_delete","description":… 3c2b3e1e'
          schedule_list: '{"name":"schedule_list","description":"L… 1979dac2'
          schedule_update: '{"name":"schedule_update","description":… 6ca41853'
          send_message: '{"name":"send_message","description":"Se… f8162484'
          set_up: '{"name":"set_up","description":"The set_… 5d91c02f'
          skill: '{"name":"skill","description":"Load the … c0152bd2'
          subagent: '{"name":"subagent","description":"Delega… bc9f677b'
          subagent_fork: '{"name":"subagent_fork","description":"D… 9f909304'
          todo_write: '{"name":"todo_write","description":"Reco… e9f3fa1d'
          update_goal: '{"name":"update_goal","description":"Upd… a45cdfa7'
          web_fetch: '{"name":"web_fetch","description":"Fetch… 1bf086b3'
          workflow: '{"name":"workflow","description":"Run a … 491e317e'
          working_directory: '{"name":"working_directory","description… 314de0ed'
          write: '{"name":"write","description":"Create or… 47d8428c'
      - *a2
    listeners: &a8
      - name: agent/turn-stopping
        place:
          file: cases/boot-failed/rejection/healthy.js
          line: 2
        hasRun: true
      - name: tools/result
        place:
          file: cases/event-missing/gone-event/healthy.js
          line: 2
        hasRun: true
      - name: session/event
        place:
          file: cases/leftover/root-listener/healthy.js
          line: 2
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/resume-failed/own-event/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: session/created
        place:
          file: cases/session-failed/limit/healthy.js
          line: 3
        hasRun: true
      - name: tools/pre-execute
        place:
          file: cases/step-swallowed/drops-call/healthy.js
          line: 2
        hasRun: true
        lapse: did not call next()
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/empties-result/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/no-next/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/rejects-all/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/throws-after-tool/healthy.js
          line: 3
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/turn-failed/plain-message/healthy.js
          line: 4
        hasRun: true
        hasChanged: false
      - name: agent/created
        place:
          file: cases/wrong-folder/home-variable/healthy.js
          line: 4
        hasRun: true
      - name: agent/created
        place:
          file: cases/wrong-folder/relative-path/healthy.js
          line: 4
        hasRun: true
    registered: &a4
      - name: draw
        place:
          file: cases/browser-error/tool-card/healthy.js
          line: 4
      - name: echo
        place:
          file: cases/call-failed/other-result/healthy.js
          line: 4
      - name: manual
        place:
          file: cases/prompt-too-long/long-section/healthy.js
          line: 2
      - name: year
        place:
          file: cases/prompt-unsteady/minute/healthy.js
          line: 2
      - name: run
        place:
          file: cases/prompt-unsteady/process-id/healthy.js
          line: 4
      - name: where
        place:
          file: cases/prompt-unsteady/session-id/healthy.js
          line: 2
      - name: now
        place:
          file: cases/prompt-unsteady/time/healthy.js
          line: 2
      - name: set_up
        place:
          file: cases/tools-lost/once-only/healthy.js
          line: 4
      - name: letter
        place:
          file: cases/turn-failed/braces/healthy.js
          line: 2
      - name: letters
        place:
          file: cases/turn-failed/braces/healthy.js
          line: 3
      - name: files
        place:
          file: cases/wrong-folder/program/healthy.js
          line: 5
      - name: say_hi
        place:
          file: cases/swallowed-error/second-start/healthy.js
          line: 11
      - name: late
        place:
          file: cases/reload-failed/module-state/healthy.js
          line: 6
  - &a14
    preset: ptc
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: run_code
          args:
            code: return 1
            description: Count
          result: "1"
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 12e5a432
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 922d731f
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 29cfbc7d
      - system: You are an AI agent powered by DeepSeek … 12e5a432
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 922d731f
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 29cfbc7d
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: "1"
            answersCall: call_5_0
          - role: user
            text: Current runtime context. This snapshot s… da31831d
    prompts: &a15
      - &a3
        sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          letters: Dear {{customer}}
          manual: A short manual.
          where: /temporary/machine/workspace
          year: "2027"
          tools:ptc-only: "`run_code` is the only tool you can call… 2c022069"
          context:file-reference: Tokens prefixed with @ are paths the use… 63738afd
          tool:bash: "Check the [exit code: N] marker on every bash result; investigate failures before moving on."
          tool:read: Use the read tool — not shell commands l… 4a23d2ec
          tool:write: Read an existing file before overwriting… 06221af3
          tool:edit: Read a file before editing it (the defau… 89df623d
          tool:glob: Use the glob tool — not shell find — to discover files by path pattern.
          tool:grep: Use the grep tool — not shell grep or rg… 5cf488ba
          tool:jobs: Track every background job id you start.… ba71da85
          tool:web_search: web_search results are external, untrust… 4142c297
          tool:web_fetch: web_fetch returns external, untrusted pa… 4fe4c0ce
          tool:goal: create_goal may infer goal intent from a… ebf10b6a
          tool:subagent: Start independent delegations with `suba… eae4b8a3
          tools:sdk: |-
            ## Writing code for run_code

            `run_code`… 2a05f0c8
          ui:deliverable-file-references: Prefer showing the primary results withi… e8a2eb8d
          harness:source: The runtime context names the DeepSeek H… cacb12df
          app:web-surface: You are interacting with the user throug… 7496863f
        tools:
          run_code: '{"name":"run_code","description":"Execut… 1a2617a2'
      - *a3
    listeners: &a16
      - name: agent/turn-stopping
        place:
          file: cases/boot-failed/rejection/healthy.js
          line: 2
        hasRun: true
      - name: tools/result
        place:
          file: cases/event-missing/gone-event/healthy.js
          line: 2
        hasRun: true
      - name: session/event
        place:
          file: cases/leftover/root-listener/healthy.js
          line: 2
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/resume-failed/own-event/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: session/created
        place:
          file: cases/session-failed/limit/healthy.js
          line: 3
        hasRun: true
      - name: tools/pre-execute
        place:
          file: cases/step-swallowed/drops-call/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/empties-result/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/no-next/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/rejects-all/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/throws-after-tool/healthy.js
          line: 3
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/turn-failed/plain-message/healthy.js
          line: 4
        hasRun: true
        hasChanged: false
      - name: agent/created
        place:
          file: cases/wrong-folder/home-variable/healthy.js
          line: 4
        hasRun: true
      - name: agent/created
        place:
          file: cases/wrong-folder/relative-path/healthy.js
          line: 4
        hasRun: true
    registered: *a4
  - &a17
    preset: minimal
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests:
      - system: You are a helpful software engineer assistant.
        tools: &a18
          - name: bash
            schemaType: object
          - name: draw
            schemaType: object
          - name: echo
            schemaType: object
          - name: late
            schemaType: object
          - name: read_image
            schemaType: object
          - name: run
            schemaType: object
          - name: say_hi
            schemaType: object
          - name: set_up
            schemaType: object
          - name: working_directory
            schemaType: object
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… a3001edd
          - role: user
            text: A note.
    prompts: &a19
      - sections:
          deployment:persona-prefix: You are a helpful software engineer assistant.
        tools:
          bash: '{"name":"bash","description":"Run comman… 8fed11c4'
          draw: '{"name":"draw","description":"The draw tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          echo: '{"name":"echo","description":"The echo tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          late: '{"name":"late","description":"The late tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
          run: '{"name":"run","description":"Run.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          say_hi: '{"name":"say_hi","description":"The say_… 7602074c'
          set_up: '{"name":"set_up","description":"The set_… 5d91c02f'
          working_directory: '{"name":"working_directory","description… 314de0ed'
    listeners: &a9
      - name: agent/turn-stopping
        place:
          file: cases/boot-failed/rejection/healthy.js
          line: 2
        hasRun: true
      - name: tools/result
        place:
          file: cases/event-missing/gone-event/healthy.js
          line: 2
        hasRun: true
      - name: session/event
        place:
          file: cases/leftover/root-listener/healthy.js
          line: 2
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/resume-failed/own-event/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/resume-needs-plugin/own-event/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: session/created
        place:
          file: cases/session-failed/limit/healthy.js
          line: 3
        hasRun: true
      - name: tools/pre-execute
        place:
          file: cases/step-swallowed/drops-call/healthy.js
          line: 2
        hasRun: true
      - name: tools/post-execute
        place:
          file: cases/step-swallowed/empties-result/healthy.js
          line: 2
        hasRun: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/no-next/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: system-prompt/assemble
        place:
          file: cases/step-swallowed/no-tools/healthy.js
          line: 2
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/rejects-all/healthy.js
          line: 2
        hasRun: true
        hasChanged: false
      - name: agent/pre-step
        place:
          file: cases/step-swallowed/throws-after-tool/healthy.js
          line: 3
        hasRun: true
        hasChanged: true
      - name: agent/pre-step
        place:
          file: cases/turn-failed/plain-message/healthy.js
          line: 4
        hasRun: true
        hasChanged: true
      - name: agent/created
        place:
          file: cases/wrong-folder/home-variable/healthy.js
          line: 4
        hasRun: true
      - name: agent/created
        place:
          file: cases/wrong-folder/relative-path/healthy.js
          line: 4
        hasRun: true
    registered: *a4
  - &a20
    preset: cordis
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: glob
          args:
            pattern: "*.md"
          result: README.md
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: &a5
          - name: ask_user_question
            schemaType: object
          - name: bash
            schemaType: object
          - name: cordis_inspect_list
            schemaType: object
          - name: cordis_inspect_query
            schemaType: object
          - name: create_goal
            schemaType: object
          - name: draw
            schemaType: object
          - name: echo
            schemaType: object
          - name: edit
            schemaType: object
          - name: exit_plan_mode
            schemaType: object
          - name: get_goal
            schemaType: object
          - name: glob
            schemaType: object
          - name: grep
            schemaType: object
          - name: interrupt_agent
            schemaType: object
          - name: job_kill
            schemaType: object
          - name: job_list
            schemaType: object
          - name: job_output
            schemaType: object
          - name: late
            schemaType: object
          - name: list_agents
            schemaType: object
          - name: plugin_manager
            schemaType: object
          - name: present
            schemaType: object
          - name: read
            schemaType: object
          - name: read_image
            schemaType: object
          - name: run
            schemaType: object
          - name: say_hi
            schemaType: object
          - name: schedule_create
            schemaType: object
          - name: schedule_delete
            schemaType: object
          - name: schedule_list
            schemaType: object
          - name: schedule_update
            schemaType: object
          - name: send_message
            schemaType: object
          - name: set_up
            schemaType: object
          - name: skill
            schemaType: object
          - name: subagent
            schemaType: object
          - name: subagent_fork
            schemaType: object
          - name: todo_write
            schemaType: object
          - name: update_goal
            schemaType: object
          - name: web_fetch
            schemaType: object
          - name: workflow
            schemaType: object
          - name: working_directory
            schemaType: object
          - name: write
            schemaType: object
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 88e808d9
          - role: user
            text: |-
              <system-reminder>
              A skill is a reusable … 10196947
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 258161cb
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a5
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 88e808d9
          - role: user
            text: |-
              <system-reminder>
              A skill is a reusable … 10196947
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 258161cb
          - role: assistant
            text: ""
            callIds:
              - call_6_0
          - role: tool
            text: README.md
            answersCall: call_6_0
          - role: user
            text: Current runtime context. This snapshot s… 63db0856
    prompts: &a21
      - &a7
        sections: *a6
        tools:
          ask_user_question: '{"name":"ask_user_question","description… c1cb6aa6'
          bash: '{"name":"bash","description":"Execute a … 2cd3aa46'
          cordis_inspect_list: '{"name":"cordis_inspect_list","descripti… 7838d369'
          cordis_inspect_query: '{"name":"cordis_inspect_query","descript… 142148ea'
          create_goal: '{"name":"create_goal","description":"Cre… c9bbba75'
          draw: '{"name":"draw","description":"The draw tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          echo: '{"name":"echo","description":"The echo tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          edit: '{"name":"edit","description":"Edit an ex… 774b6ec1'
          exit_plan_mode: '{"name":"exit_plan_mode","description":"… 3b9f5df3'
          get_goal: '{"name":"get_goal","description":"Read t… 628b5232'
          glob: '{"name":"glob","description":"Find files… 978b1b9a'
          grep: '{"name":"grep","description":"Search fil… e101053d'
          interrupt_agent: '{"name":"interrupt_agent","description":… 940b0ef6'
          job_kill: '{"name":"job_kill","description":"Reques… 733afeb8'
          job_list: '{"name":"job_list","description":"List y… e2eb1103'
          job_output: '{"name":"job_output","description":"Read… a64fa948'
          late: '{"name":"late","description":"The late tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          list_agents: '{"name":"list_agents","description":"Lis… feec8afc'
          plugin_manager: '{"name":"plugin_manager","description":"… cd9ba494'
          present: '{"name":"present","description":"Declare… d26ab1ff'
          read: '{"name":"read","description":"Read a UTF… 04804d3b'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
          run: '{"name":"run","description":"Run.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          say_hi: '{"name":"say_hi","description":"The say_… 7602074c'
          schedule_create: '{"name":"schedule_create","description":… ec0fee91'
          schedule_delete: '{"name":"schedule_delete","description":… 3c2b3e1e'
          schedule_list: '{"name":"schedule_list","description":"L… 1979dac2'
          schedule_update: '{"name":"schedule_update","description":… 6ca41853'
          send_message: '{"name":"send_message","description":"Se… f8162484'
          set_up: '{"name":"set_up","description":"The set_… 5d91c02f'
          skill: '{"name":"skill","description":"Load the … c0152bd2'
          subagent: '{"name":"subagent","description":"Delega… bc9f677b'
          subagent_fork: '{"name":"subagent_fork","description":"D… 9f909304'
          todo_write: '{"name":"todo_write","description":"Reco… e9f3fa1d'
          update_goal: '{"name":"update_goal","description":"Upd… a45cdfa7'
          web_fetch: '{"name":"web_fetch","description":"Fetch… 1bf086b3'
          workflow: '{"name":"workflow","description":"Run a … 491e317e'
          working_directory: '{"name":"working_directory","description… 314de0ed'
          write: '{"name":"write","description":"Create or… 47d8428c'
      - *a7
    listeners: *a8
    registered: *a4
  - &a22
    preset: finished
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests:
      - system: You are an AI agent powered by DeepSeek … 8c22aa3b
        tools: &a10
          - name: draw
            schemaType: object
          - name: echo
            schemaType: object
          - name: late
            schemaType: object
          - name: run
            schemaType: object
          - name: say_hi
            schemaType: object
          - name: set_up
            schemaType: object
          - name: working_directory
            schemaType: object
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… a6ae4bad
          - role: user
            text: A note.
    prompts: &a11
      - sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
          letters: Dear {{customer}}
          manual: A short manual.
          where: /temporary/machine/workspace
          year: "2027"
          ui:deliverable-file-references: Prefer showing the primary results withi… e8a2eb8d
          harness:source: The runtime context names the DeepSeek H… cacb12df
          app:web-surface: You are interacting with the user throug… 7496863f
        tools:
          draw: '{"name":"draw","description":"The draw tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          echo: '{"name":"echo","description":"The echo tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          late: '{"name":"late","description":"The late tool.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          run: '{"name":"run","description":"Run.","parameters":{"type":"object","properties":{"text":{"type":"string"}}}}'
          say_hi: '{"name":"say_hi","description":"The say_… 7602074c'
          set_up: '{"name":"set_up","description":"The set_… 5d91c02f'
          working_directory: '{"name":"working_directory","description… 314de0ed'
    listeners: *a9
    registered: *a4
  - &a23
    preset: mine
    isFirst: true
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls: []
    requests:
      - system: You are an AI agent powered by DeepSeek … 8c22aa3b
        tools: *a10
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… b8f2655e
          - role: user
            text: A note.
    prompts: *a11
    listeners: *a9
    registered: *a4
  - &a24
    preset: standard
    isFirst: false
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: glob
          args:
            pattern: "*.md"
          result: README.md
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… ee9687ec
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… fa4a08fd
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
          - role: user
            text: Current runtime context. This snapshot s… c185c3a4
          - role: assistant
            text: A project with a README.
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… f8aff540
          - role: user
            text: A note.
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… ee9687ec
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… fa4a08fd
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
          - role: user
            text: Current runtime context. This snapshot s… c185c3a4
          - role: assistant
            text: A project with a README.
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… f8aff540
          - role: user
            text: A note.
          - role: assistant
            text: ""
            callIds:
              - call_12_0
          - role: tool
            text: README.md
            answersCall: call_12_0
          - role: user
            text: Current runtime context. This snapshot s… ddcb6e85
    prompts: *a12
    listeners: *a8
    registered: *a4
  - &a25
    preset: standard
    isFirst: false
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: glob
          args:
            pattern: "*.md"
          result: README.md
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… b3cd8168
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 3895f26b
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… b3cd8168
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 3895f26b
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
          - role: user
            text: Current runtime context. This snapshot s… 98987266
    prompts: *a12
    listeners: *a8
    registered: *a4
  - &a26
    preset: standard
    isFirst: false
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: glob
          args:
            pattern: "*.md"
          result: README.md
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 5331e548
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… a0618698
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 5331e548
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… a0618698
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
          - role: user
            text: Current runtime context. This snapshot s… 3307c12e
    prompts: *a12
    listeners: *a8
    registered: *a4
  - &a27
    preset: standard
    isFirst: false
    isInDefaultPreset: false
    timeoutMs: 20000
    turn:
      reply: A project with a README.
      toolCalls:
        - name: glob
          args:
            pattern: "*.md"
          result: README.md
          isError: false
    requests:
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 5007bd5a
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 632a7f57
      - system: You are an AI agent powered by DeepSeek … 253c064c
        tools: *a1
        messages:
          - role: user
            text: What is in this directory?
          - role: user
            text: Current runtime context. This snapshot s… 5007bd5a
          - role: user
            text: A note.
          - role: user
            text: Time sampled while preparing turn 1, ste… 632a7f57
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
          - role: user
            text: Current runtime context. This snapshot s… df608727
    prompts: *a12
    listeners: *a8
    registered: *a4
brokenPresets: []
promptSizes:
  - preset: default
    tokens: 8041
    window: 32768
calls:
  - title: call echo
    call:
      tool: echo
      args:
        text: c
      expect:
        equals: abc
        matches: ^a
    timeoutSeconds: 60
    result:
      isError: false
      text: abc
      shown: abc
  - title: call write
    call:
      tool: write
      args:
        file_path: asked.txt
        content: a
    timeoutSeconds: 60
    result:
      isError: false
      text: |-
        <path>/temporary/machine/workspace/asked.txt</path>
        <type>file</type>
        <content>
        Created file
        </content>
      shown: |-
        <path>/temporary/machine/workspace/asked.txt</path>
        <type>file</type>
        <content>
        Created file
        </content>
  - title: call read
    call:
      tool: read
      args:
        file_path: absent.txt
      expect:
        error: true
    timeoutSeconds: 60
    result:
      isError: true
      text: 'Error: cannot read "/temporary/machine/workspace/absent.txt": not found'
      shown: 'Error: cannot read "/temporary/machine/workspace/absent.txt": not found'
pages:
  - locale: en
    packageName: dsh-sample
    isServed: true
    isLoaded: true
    errorsOnOpen: []
    errorsOnSave: []
    ownRoutes:
      - /port
      - /town
      - /weather
      - /city
    refusedWrites: []
    blank: []
    openedSlots:
      - conversation.view
      - settings.section
      - tool.call.toolview
    unopenedSlots: []
  - locale: zh
    packageName: dsh-sample
    isServed: true
    isLoaded: true
    errorsOnOpen: []
    errorsOnSave: []
    ownRoutes:
      - /port
      - /town
      - /weather
      - /city
    refusedWrites: []
    blank: []
    openedSlots:
      - conversation.view
      - settings.section
      - tool.call.toolview
    unopenedSlots: []
loggedErrors: []
unload:
  hasEnded: true
  timeoutMs: 5000
leftovers: []
reload:
  hasEnded: true
  errors: []
  lostTools: []
files:
  packageName: dsh-sample
  changed:
    - name: user/.config/other/notes.txt
      place:
        file: cases/files-left/copied-skill/healthy.js
        line: 8
    - name: user/.dsh/.credentials.yaml
    - name: user/.dsh/backup-owner
      place:
        file: cases/files-left/second-start/healthy.js
        line: 6
    - name: user/.dsh/last-start
      place:
        file: cases/swallowed-error/second-start/healthy.js
        line: 10
    - name: user/.dsh/sample/notes.txt
      place:
        file: cases/files-left/copied-skill/healthy.js
        line: 8
    - name: user/.dsh/storages/session_projcache/sessions/session-43fc6bd8-be38-44c9-8a20-6fdcf1413479.json
    - name: user/.dsh/storages/session_projcache/sessions/session-5a1f541c-a147-4dda-a889-480f90f736a8.json
    - name: user/.dsh/storages/session_projcache/sessions/session-5c4ff6f4-741f-4a04-83bb-a0a6acdde65f.json
    - name: user/.dsh/storages/session_projcache/sessions/session-8c698c3b-d04d-4c7e-a380-52987f9c5ec3.json
    - name: user/.dsh/storages/session_projcache/sessions/session-8e2f4b66-5c89-4bbc-90df-af726e5c0810.json
    - name: user/.dsh/storages/session_projcache/sessions/session-b0bf1d25-6ab5-404a-be64-a82c6c956932.json
    - name: user/.dsh/storages/session_projcache/sessions/session-c138691c-6546-4b02-9079-b0f53074b313.json
    - name: user/.dsh/storages/session_projcache/sessions/session-df4b908d-15da-4674-8ee0-d9ec637ddec9.json
    - name: user/.dsh/storages/session_projcache/sessions/session-e3dc946f-23bc-428f-92f0-87086f41936f.json
    - name: user/.dsh/storages/workspace.json
    - name: user/.dsh/timer-owner
      place:
        file: cases/leftover/second-start/healthy.js
        line: 6
    - name: workspace/.dsh-sample/state.json
      place:
        file: cases/wrong-folder/home-variable/healthy.js
        line: 7
    - name: user/.dsh/backup.json
      place:
        file: cases/files-left/second-start/healthy.js
        line: 9
    - name: user/.dsh/storages/session_projcache/sessions/session-63a8c524-22cf-42ff-aec1-3f481e2e7be2.json
  readInStartFolder: []
  isStartFolderInRequests: false
toolsLostInRestart: []
resumedAfterRestart:
  - first: *a13
    turn:
      preset: standard
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: glob
            args:
              pattern: "*.md"
            result: README.md
            isError: false
      requests:
        - system: You are an AI agent powered by DeepSeek … 253c064c
          tools: *a1
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… c5c3e680
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… fa4a08fd
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: README.md
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 9939b045
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 037523f0
            - role: user
              text: A note.
            - role: assistant
              text: ""
              callIds:
                - call_12_0
            - role: tool
              text: README.md
              answersCall: call_12_0
            - role: user
              text: Current runtime context. This snapshot s… 4fd68967
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 50aeb4e4
            - role: user
              text: A note.
        - system: You are an AI agent powered by DeepSeek … 253c064c
          tools: *a1
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… c5c3e680
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… fa4a08fd
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: README.md
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 9939b045
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 037523f0
            - role: user
              text: A note.
            - role: assistant
              text: ""
              callIds:
                - call_12_0
            - role: tool
              text: README.md
              answersCall: call_12_0
            - role: user
              text: Current runtime context. This snapshot s… 4fd68967
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 50aeb4e4
            - role: user
              text: A note.
            - role: assistant
              text: ""
              callIds:
                - call_19_0
            - role: tool
              text: README.md
              answersCall: call_19_0
            - role: user
              text: Current runtime context. This snapshot s… 2cb6efe6
      prompts: *a12
      listeners: *a8
      registered: *a4
    appended: []
    listeners: *a8
  - first: *a14
    turn:
      preset: ptc
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: run_code
            args:
              code: return 1
              description: Count
            result: "1"
            isError: false
      requests:
        - system: You are an AI agent powered by DeepSeek … 12e5a432
          tools:
            - name: run_code
              schemaType: object
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… bd85cc1f
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 29cfbc7d
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: "1"
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 58a64b95
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… a80fdb54
            - role: user
              text: A note.
        - system: You are an AI agent powered by DeepSeek … 12e5a432
          tools:
            - name: run_code
              schemaType: object
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… bd85cc1f
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 29cfbc7d
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: "1"
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 58a64b95
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… a80fdb54
            - role: user
              text: A note.
            - role: assistant
              text: ""
              callIds:
                - call_12_0
            - role: tool
              text: "1"
              answersCall: call_12_0
            - role: user
              text: Current runtime context. This snapshot s… ccc6b755
      prompts: *a15
      listeners: *a16
      registered: *a4
    appended: []
    listeners: *a16
  - first: *a17
    turn:
      preset: minimal
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests:
        - system: You are a helpful software engineer assistant.
          tools: *a18
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… a3001edd
            - role: user
              text: A note.
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: A note.
      prompts: *a19
      listeners: *a9
      registered: *a4
    appended: []
    listeners: *a9
  - first: *a20
    turn:
      preset: cordis
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: glob
            args:
              pattern: "*.md"
            result: README.md
            isError: false
      requests:
        - system: You are an AI agent powered by DeepSeek … 253c064c
          tools: *a5
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 44a691a0
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 258161cb
            - role: assistant
              text: ""
              callIds:
                - call_6_0
            - role: tool
              text: README.md
              answersCall: call_6_0
            - role: user
              text: Current runtime context. This snapshot s… ab16376f
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 50c0855c
            - role: user
              text: A note.
        - system: You are an AI agent powered by DeepSeek … 253c064c
          tools: *a5
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 44a691a0
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 258161cb
            - role: assistant
              text: ""
              callIds:
                - call_6_0
            - role: tool
              text: README.md
              answersCall: call_6_0
            - role: user
              text: Current runtime context. This snapshot s… ab16376f
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 50c0855c
            - role: user
              text: A note.
            - role: assistant
              text: ""
              callIds:
                - call_13_0
            - role: tool
              text: README.md
              answersCall: call_13_0
            - role: user
              text: Current runtime context. This snapshot s… b587b74e
      prompts: *a21
      listeners: *a8
      registered: *a4
    appended: []
    listeners: *a8
  - first: *a22
    turn:
      preset: finished
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests:
        - system: You are an AI agent powered by DeepSeek … 8c22aa3b
          tools: *a10
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 99934c31
            - role: user
              text: A note.
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… ad5aae5a
            - role: user
              text: A note.
      prompts: *a11
      listeners: *a9
      registered: *a4
    appended: []
    listeners: *a9
  - first: *a23
    turn:
      preset: mine
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests:
        - system: You are an AI agent powered by DeepSeek … 8c22aa3b
          tools: *a10
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 1d49f2cc
            - role: user
              text: A note.
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 4689a7fa
            - role: user
              text: A note.
      prompts: *a11
      listeners: *a9
      registered: *a4
    appended: []
    listeners: *a9
promptComparisons:
  sets:
    - between: steps
      turns:
        - *a13
    - between: steps
      turns:
        - *a14
    - between: steps
      turns:
        - *a17
    - between: steps
      turns:
        - *a20
    - between: steps
      turns:
        - *a22
    - between: steps
      turns:
        - *a23
    - between: turns
      turns:
        - *a13
        - *a24
    - between: sessions
      turns:
        - *a13
        - *a25
    - between: restarts
      turns:
        - *a26
        - *a27
  timesOfDay:
    - 2:38
    - 2:38
    - 2:37
    - 2:37
    - 2:36
    - 2:36
savedSettings:
  - label: Port
    slot: settings.section
    isKept: true
  - label: Town
    slot: settings.section
    isKept: true
  - label: City
    slot: settings.section
    isKept: true
resumedAfterRemoval:
  - first: *a13
    turn:
      preset: standard
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: glob
            args:
              pattern: "*.md"
            result: README.md
            isError: false
      requests:
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: &a28
            - name: ask_user_question
              schemaType: object
            - name: bash
              schemaType: object
            - name: create_goal
              schemaType: object
            - name: edit
              schemaType: object
            - name: exit_plan_mode
              schemaType: object
            - name: get_goal
              schemaType: object
            - name: glob
              schemaType: object
            - name: grep
              schemaType: object
            - name: interrupt_agent
              schemaType: object
            - name: job_kill
              schemaType: object
            - name: job_list
              schemaType: object
            - name: job_output
              schemaType: object
            - name: list_agents
              schemaType: object
            - name: present
              schemaType: object
            - name: read
              schemaType: object
            - name: read_image
              schemaType: object
            - name: schedule_create
              schemaType: object
            - name: schedule_delete
              schemaType: object
            - name: schedule_list
              schemaType: object
            - name: schedule_update
              schemaType: object
            - name: send_message
              schemaType: object
            - name: skill
              schemaType: object
            - name: subagent
              schemaType: object
            - name: subagent_fork
              schemaType: object
            - name: todo_write
              schemaType: object
            - name: update_goal
              schemaType: object
            - name: web_fetch
              schemaType: object
            - name: web_search
              schemaType: object
            - name: workflow
              schemaType: object
            - name: working_directory
              schemaType: object
            - name: write
              schemaType: object
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… c5c3e680
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… fa4a08fd
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: README.md
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 9939b045
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 037523f0
            - role: user
              text: A note.
            - role: assistant
              text: ""
              callIds:
                - call_12_0
            - role: tool
              text: README.md
              answersCall: call_12_0
            - role: user
              text: Current runtime context. This snapshot s… 4fd68967
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a28
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… c5c3e680
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… fa4a08fd
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: README.md
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 9939b045
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 037523f0
            - role: user
              text: A note.
            - role: assistant
              text: ""
              callIds:
                - call_12_0
            - role: tool
              text: README.md
              answersCall: call_12_0
            - role: user
              text: Current runtime context. This snapshot s… 4fd68967
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_18_0
            - role: tool
              text: README.md
              answersCall: call_18_0
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a14
    turn:
      preset: ptc
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: run_code
            args:
              code: return 1
              description: Count
            result: "1"
            isError: false
      requests:
        - system: You are an AI agent powered by DeepSeek … 3a9280a6
          tools:
            - name: run_code
              schemaType: object
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… bd85cc1f
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 29cfbc7d
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: "1"
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 58a64b95
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
        - system: You are an AI agent powered by DeepSeek … 3a9280a6
          tools:
            - name: run_code
              schemaType: object
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… bd85cc1f
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 29cfbc7d
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: "1"
              answersCall: call_5_0
            - role: user
              text: Current runtime context. This snapshot s… 58a64b95
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_11_0
            - role: tool
              text: "1"
              answersCall: call_11_0
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a17
    turn:
      preset: minimal
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests:
        - system: You are a helpful software engineer assistant.
          tools:
            - name: bash
              schemaType: object
            - name: read_image
              schemaType: object
            - name: working_directory
              schemaType: object
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… a3001edd
            - role: user
              text: A note.
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a20
    turn:
      preset: cordis
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls:
          - name: glob
            args:
              pattern: "*.md"
            result: README.md
            isError: false
      requests:
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: &a29
            - name: ask_user_question
              schemaType: object
            - name: bash
              schemaType: object
            - name: cordis_inspect_list
              schemaType: object
            - name: cordis_inspect_query
              schemaType: object
            - name: create_goal
              schemaType: object
            - name: edit
              schemaType: object
            - name: exit_plan_mode
              schemaType: object
            - name: get_goal
              schemaType: object
            - name: glob
              schemaType: object
            - name: grep
              schemaType: object
            - name: interrupt_agent
              schemaType: object
            - name: job_kill
              schemaType: object
            - name: job_list
              schemaType: object
            - name: job_output
              schemaType: object
            - name: list_agents
              schemaType: object
            - name: plugin_manager
              schemaType: object
            - name: present
              schemaType: object
            - name: read
              schemaType: object
            - name: read_image
              schemaType: object
            - name: schedule_create
              schemaType: object
            - name: schedule_delete
              schemaType: object
            - name: schedule_list
              schemaType: object
            - name: schedule_update
              schemaType: object
            - name: send_message
              schemaType: object
            - name: skill
              schemaType: object
            - name: subagent
              schemaType: object
            - name: subagent_fork
              schemaType: object
            - name: todo_write
              schemaType: object
            - name: update_goal
              schemaType: object
            - name: web_fetch
              schemaType: object
            - name: web_search
              schemaType: object
            - name: workflow
              schemaType: object
            - name: working_directory
              schemaType: object
            - name: write
              schemaType: object
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 44a691a0
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 258161cb
            - role: assistant
              text: ""
              callIds:
                - call_6_0
            - role: tool
              text: README.md
              answersCall: call_6_0
            - role: user
              text: Current runtime context. This snapshot s… ab16376f
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a29
          messages:
            - role: user
              text: What is in this directory?
            - role: user
              text: Current runtime context. This snapshot s… 44a691a0
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: A note.
            - role: user
              text: Time sampled while preparing turn 1, ste… 258161cb
            - role: assistant
              text: ""
              callIds:
                - call_6_0
            - role: tool
              text: README.md
              answersCall: call_6_0
            - role: user
              text: Current runtime context. This snapshot s… ab16376f
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_12_0
            - role: tool
              text: README.md
              answersCall: call_12_0
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
profiles:
  - profile: headless
    hostVersion: 0.2.1-rc.2
    outcome: answered
  - profile: sdk
    hostVersion: 0.2.1-rc.2
    outcome: answered
