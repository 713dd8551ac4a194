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
  - &a10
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
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: &a1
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
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 8f499555
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 8f499555
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: README.md
            answersCall: call_4_0
    prompts: &a7
      - &a2
        sections: &a5
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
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
          edit: '{"name":"edit","description":"Edit an ex… 774b6ec1'
          exit_plan_mode: '{"name":"exit_plan_mode","description":"… 3b9f5df3'
          get_goal: '{"name":"get_goal","description":"Read t… 628b5232'
          glob: '{"name":"glob","description":"Find files… 978b1b9a'
          grep: '{"name":"grep","description":"Search fil… e101053d'
          interrupt_agent: '{"name":"interrupt_agent","description":… 940b0ef6'
          job_kill: '{"name":"job_kill","description":"Reques… 733afeb8'
          job_list: '{"name":"job_list","description":"List y… e2eb1103'
          job_output: '{"name":"job_output","description":"Read… a64fa948'
          list_agents: '{"name":"list_agents","description":"Lis… feec8afc'
          present: '{"name":"present","description":"Declare… d26ab1ff'
          read: '{"name":"read","description":"Read a UTF… 04804d3b'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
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
          web_search: '{"name":"web_search","description":"Sear… 94fd39d6'
          workflow: '{"name":"workflow","description":"Run a … 491e317e'
          working_directory: '{"name":"working_directory","description… 314de0ed'
          write: '{"name":"write","description":"Create or… 47d8428c'
      - *a2
    listeners: []
    registered:
      - name: set_up
        place:
          file: cases/tools-lost/once-only/faulty.js
          line: 9
      - name: say_hi
        place:
          file: cases/swallowed-error/second-start/faulty.js
          line: 12
  - &a12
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
      - system: You are an AI agent powered by DeepSeek … e917283f
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 42fadda7
      - system: You are an AI agent powered by DeepSeek … e917283f
        tools:
          - name: run_code
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 42fadda7
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: "1"
            answersCall: call_4_0
    prompts:
      - &a3
        sections:
          harness:identity: You are an AI agent powered by DeepSeek Harness.
          deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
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

            `run_code`… d3f589aa
          ui:deliverable-file-references: Prefer showing the primary results withi… e8a2eb8d
          harness:source: The runtime context names the DeepSeek H… cacb12df
          app:web-surface: You are interacting with the user throug… 7496863f
        tools:
          run_code: '{"name":"run_code","description":"Execut… 1a2617a2'
      - *a3
    listeners: []
    registered:
      - name: set_up
        place:
          file: cases/tools-lost/once-only/faulty.js
          line: 9
      - name: say_hi
        place:
          file: cases/swallowed-error/second-start/faulty.js
          line: 12
  - &a14
    preset: minimal
    isFirst: true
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
          - name: say_hi
            schemaType: object
          - name: set_up
            schemaType: object
          - name: working_directory
            schemaType: object
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… a3001edd
    prompts:
      - sections:
          deployment:persona-prefix: You are a helpful software engineer assistant.
        tools:
          bash: '{"name":"bash","description":"Run comman… 8fed11c4'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
          say_hi: '{"name":"say_hi","description":"The say_… 7602074c'
          set_up: '{"name":"set_up","description":"The set_… 5d91c02f'
          working_directory: '{"name":"working_directory","description… 314de0ed'
    listeners: []
    registered:
      - name: set_up
        place:
          file: cases/tools-lost/once-only/faulty.js
          line: 9
      - name: say_hi
        place:
          file: cases/swallowed-error/second-start/faulty.js
          line: 12
  - &a15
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
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: &a4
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
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: |-
              <system-reminder>
              A skill is a reusable … 10196947
          - role: user
            text: Time sampled while preparing turn 1, ste… 5b535fa8
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: *a4
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: |-
              <system-reminder>
              A skill is a reusable … 10196947
          - role: user
            text: Time sampled while preparing turn 1, ste… 5b535fa8
          - role: assistant
            text: ""
            callIds:
              - call_5_0
          - role: tool
            text: README.md
            answersCall: call_5_0
    prompts:
      - &a6
        sections: *a5
        tools:
          ask_user_question: '{"name":"ask_user_question","description… c1cb6aa6'
          bash: '{"name":"bash","description":"Execute a … 2cd3aa46'
          cordis_inspect_list: '{"name":"cordis_inspect_list","descripti… 7838d369'
          cordis_inspect_query: '{"name":"cordis_inspect_query","descript… 142148ea'
          create_goal: '{"name":"create_goal","description":"Cre… c9bbba75'
          edit: '{"name":"edit","description":"Edit an ex… 774b6ec1'
          exit_plan_mode: '{"name":"exit_plan_mode","description":"… 3b9f5df3'
          get_goal: '{"name":"get_goal","description":"Read t… 628b5232'
          glob: '{"name":"glob","description":"Find files… 978b1b9a'
          grep: '{"name":"grep","description":"Search fil… e101053d'
          interrupt_agent: '{"name":"interrupt_agent","description":… 940b0ef6'
          job_kill: '{"name":"job_kill","description":"Reques… 733afeb8'
          job_list: '{"name":"job_list","description":"List y… e2eb1103'
          job_output: '{"name":"job_output","description":"Read… a64fa948'
          list_agents: '{"name":"list_agents","description":"Lis… feec8afc'
          plugin_manager: '{"name":"plugin_manager","description":"… cd9ba494'
          present: '{"name":"present","description":"Declare… d26ab1ff'
          read: '{"name":"read","description":"Read a UTF… 04804d3b'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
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
          web_search: '{"name":"web_search","description":"Sear… 94fd39d6'
          workflow: '{"name":"workflow","description":"Run a … 491e317e'
          working_directory: '{"name":"working_directory","description… 314de0ed'
          write: '{"name":"write","description":"Create or… 47d8428c'
      - *a6
    listeners: []
    registered:
      - name: set_up
        place:
          file: cases/tools-lost/once-only/faulty.js
          line: 9
      - name: say_hi
        place:
          file: cases/swallowed-error/second-start/faulty.js
          line: 12
  - &a18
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
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 8f499555
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: README.md
            answersCall: call_4_0
          - role: assistant
            text: A project with a README.
          - role: user
            text: What is in this folder?
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 8f499555
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: README.md
            answersCall: call_4_0
          - role: assistant
            text: A project with a README.
          - role: user
            text: What is in this folder?
          - role: assistant
            text: ""
            callIds:
              - call_8_0
          - role: tool
            text: README.md
            answersCall: call_8_0
    prompts: *a7
    listeners: []
    registered:
      - name: set_up
        place:
          file: cases/tools-lost/once-only/faulty.js
          line: 9
      - name: say_hi
        place:
          file: cases/swallowed-error/second-start/faulty.js
          line: 12
  - &a19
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
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… f7eb9c56
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: *a1
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… f7eb9c56
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: README.md
            answersCall: call_4_0
    prompts: *a7
    listeners: []
    registered:
      - name: set_up
        place:
          file: cases/tools-lost/once-only/faulty.js
          line: 9
      - name: say_hi
        place:
          file: cases/swallowed-error/second-start/faulty.js
          line: 12
  - &a20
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
        tools: &a8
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
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 4680056e
      - system: You are an AI agent powered by DeepSeek … 1b93d8a7
        tools: *a8
        messages:
          - role: user
            text: What is in this folder?
          - role: user
            text: Current runtime context. This snapshot s… f43415d8
          - role: user
            text: Time sampled while preparing turn 1, ste… 4680056e
          - role: assistant
            text: ""
            callIds:
              - call_4_0
          - role: tool
            text: README.md
            answersCall: call_4_0
    prompts: &a11
      - &a9
        sections: *a5
        tools:
          ask_user_question: '{"name":"ask_user_question","description… c1cb6aa6'
          bash: '{"name":"bash","description":"Execute a … 2cd3aa46'
          create_goal: '{"name":"create_goal","description":"Cre… c9bbba75'
          edit: '{"name":"edit","description":"Edit an ex… 774b6ec1'
          exit_plan_mode: '{"name":"exit_plan_mode","description":"… 3b9f5df3'
          get_goal: '{"name":"get_goal","description":"Read t… 628b5232'
          glob: '{"name":"glob","description":"Find files… 978b1b9a'
          grep: '{"name":"grep","description":"Search fil… e101053d'
          interrupt_agent: '{"name":"interrupt_agent","description":… 940b0ef6'
          job_kill: '{"name":"job_kill","description":"Reques… 733afeb8'
          job_list: '{"name":"job_list","description":"List y… e2eb1103'
          job_output: '{"name":"job_output","description":"Read… a64fa948'
          list_agents: '{"name":"list_agents","description":"Lis… feec8afc'
          present: '{"name":"present","description":"Declare… d26ab1ff'
          read: '{"name":"read","description":"Read a UTF… 04804d3b'
          read_image: '{"name":"read_image","description":"Read… e60942a8'
          schedule_create: '{"name":"schedule_create","description":… ec0fee91'
          schedule_delete: '{"name":"schedule_delete","description":… 3c2b3e1e'
          schedule_list: '{"name":"schedule_list","description":"L… 1979dac2'
          schedule_update: '{"name":"schedule_update","description":… 6ca41853'
          send_message: '{"name":"send_message","description":"Se… f8162484'
          skill: '{"name":"skill","description":"Load the … c0152bd2'
          subagent: '{"name":"subagent","description":"Delega… bc9f677b'
          subagent_fork: '{"name":"subagent_fork","description":"D… 9f909304'
          todo_write: '{"name":"todo_write","description":"Reco… e9f3fa1d'
          update_goal: '{"name":"update_goal","description":"Upd… a45cdfa7'
          web_fetch: '{"name":"web_fetch","description":"Fetch… 1bf086b3'
          web_search: '{"name":"web_search","description":"Sear… 94fd39d6'
          workflow: '{"name":"workflow","description":"Run a … 491e317e'
          working_directory: '{"name":"working_directory","description… 314de0ed'
          write: '{"name":"write","description":"Create or… 47d8428c'
      - *a9
    listeners: []
    registered: []
brokenPresets: []
promptSizes:
  - preset: default
    tokens: 7947
    window: 32768
calls: []
pages: []
loggedErrors:
  - text: "[sample] SyntaxError: Unexpected token 'p', \"process 19046\" is not valid JSON (cases/swallowed-error/second-start/faulty.js:10)"
    place:
      file: cases/swallowed-error/second-start/faulty.js
      line: 10
    occasion: restart
  - text: "[sample] SyntaxError: Unexpected token 'p', \"process 19046\" is not valid JSON (cases/swallowed-error/second-start/faulty.js:10)"
    place:
      file: cases/swallowed-error/second-start/faulty.js
      line: 10
    occasion: restart
unload:
  hasEnded: true
  timeoutMs: 5000
leftovers:
  - what: a timer
    kind: lasting
    place:
      file: cases/leftover/second-start/faulty.js
      line: 10
reload:
  hasEnded: true
  errors: []
  lostTools: []
toolsLostInRestart:
  - set_up
  - say_hi
resumedAfterRestart:
  - first: *a10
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
      requests: &a21
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a8
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 9da4c30d
            - role: user
              text: Time sampled while preparing turn 1, ste… 8f499555
            - role: assistant
              text: ""
              callIds:
                - call_4_0
            - role: tool
              text: README.md
              answersCall: call_4_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: assistant
              text: ""
              callIds:
                - call_8_0
            - role: tool
              text: README.md
              answersCall: call_8_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a8
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 9da4c30d
            - role: user
              text: Time sampled while preparing turn 1, ste… 8f499555
            - role: assistant
              text: ""
              callIds:
                - call_4_0
            - role: tool
              text: README.md
              answersCall: call_4_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: assistant
              text: ""
              callIds:
                - call_8_0
            - role: tool
              text: README.md
              answersCall: call_8_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_13_0
            - role: tool
              text: README.md
              answersCall: call_13_0
      prompts: *a11
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a12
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
      requests: &a22
        - system: You are an AI agent powered by DeepSeek … 3a9280a6
          tools:
            - name: run_code
              schemaType: object
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 9da4c30d
            - role: user
              text: Time sampled while preparing turn 1, ste… 42fadda7
            - role: assistant
              text: ""
              callIds:
                - call_4_0
            - role: tool
              text: "1"
              answersCall: call_4_0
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
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 9da4c30d
            - role: user
              text: Time sampled while preparing turn 1, ste… 42fadda7
            - role: assistant
              text: ""
              callIds:
                - call_4_0
            - role: tool
              text: "1"
              answersCall: call_4_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_9_0
            - role: tool
              text: "1"
              answersCall: call_9_0
      prompts:
        - &a13
          sections:
            harness:identity: You are an AI agent powered by DeepSeek Harness.
            deployment:persona-prefix: You are a coding agent powered by the qwen3-4b-instruct model.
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

              `run_code`… c11dca75
            ui:deliverable-file-references: Prefer showing the primary results withi… e8a2eb8d
            harness:source: The runtime context names the DeepSeek H… cacb12df
            app:web-surface: You are interacting with the user throug… 7496863f
          tools:
            run_code: '{"name":"run_code","description":"Execut… 1a2617a2'
        - *a13
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a14
    turn:
      preset: minimal
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests: &a23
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
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… a3001edd
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
      prompts:
        - sections:
            deployment:persona-prefix: You are a helpful software engineer assistant.
          tools:
            bash: '{"name":"bash","description":"Run comman… 8fed11c4'
            read_image: '{"name":"read_image","description":"Read… e60942a8'
            working_directory: '{"name":"working_directory","description… 314de0ed'
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a15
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
      requests: &a24
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: &a16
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
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 9da4c30d
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: Time sampled while preparing turn 1, ste… 5b535fa8
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: README.md
              answersCall: call_5_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
        - system: You are an AI agent powered by DeepSeek … 1b93d8a7
          tools: *a16
          messages:
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… 9da4c30d
            - role: user
              text: |-
                <system-reminder>
                A skill is a reusable … 10196947
            - role: user
              text: Time sampled while preparing turn 1, ste… 5b535fa8
            - role: assistant
              text: ""
              callIds:
                - call_5_0
            - role: tool
              text: README.md
              answersCall: call_5_0
            - role: assistant
              text: A project with a README.
            - role: user
              text: What is in this folder?
            - role: user
              text: Current runtime context. This snapshot s… f43415d8
            - role: assistant
              text: ""
              callIds:
                - call_10_0
            - role: tool
              text: README.md
              answersCall: call_10_0
      prompts:
        - &a17
          sections: *a5
          tools:
            ask_user_question: '{"name":"ask_user_question","description… c1cb6aa6'
            bash: '{"name":"bash","description":"Execute a … 2cd3aa46'
            cordis_inspect_list: '{"name":"cordis_inspect_list","descripti… 7838d369'
            cordis_inspect_query: '{"name":"cordis_inspect_query","descript… 142148ea'
            create_goal: '{"name":"create_goal","description":"Cre… c9bbba75'
            edit: '{"name":"edit","description":"Edit an ex… 774b6ec1'
            exit_plan_mode: '{"name":"exit_plan_mode","description":"… 3b9f5df3'
            get_goal: '{"name":"get_goal","description":"Read t… 628b5232'
            glob: '{"name":"glob","description":"Find files… 978b1b9a'
            grep: '{"name":"grep","description":"Search fil… e101053d'
            interrupt_agent: '{"name":"interrupt_agent","description":… 940b0ef6'
            job_kill: '{"name":"job_kill","description":"Reques… 733afeb8'
            job_list: '{"name":"job_list","description":"List y… e2eb1103'
            job_output: '{"name":"job_output","description":"Read… a64fa948'
            list_agents: '{"name":"list_agents","description":"Lis… feec8afc'
            plugin_manager: '{"name":"plugin_manager","description":"… cd9ba494'
            present: '{"name":"present","description":"Declare… d26ab1ff'
            read: '{"name":"read","description":"Read a UTF… 04804d3b'
            read_image: '{"name":"read_image","description":"Read… e60942a8'
            schedule_create: '{"name":"schedule_create","description":… ec0fee91'
            schedule_delete: '{"name":"schedule_delete","description":… 3c2b3e1e'
            schedule_list: '{"name":"schedule_list","description":"L… 1979dac2'
            schedule_update: '{"name":"schedule_update","description":… 6ca41853'
            send_message: '{"name":"send_message","description":"Se… f8162484'
            skill: '{"name":"skill","description":"Load the … c0152bd2'
            subagent: '{"name":"subagent","description":"Delega… bc9f677b'
            subagent_fork: '{"name":"subagent_fork","description":"D… 9f909304'
            todo_write: '{"name":"todo_write","description":"Reco… e9f3fa1d'
            update_goal: '{"name":"update_goal","description":"Upd… a45cdfa7'
            web_fetch: '{"name":"web_fetch","description":"Fetch… 1bf086b3'
            web_search: '{"name":"web_search","description":"Sear… 94fd39d6'
            workflow: '{"name":"workflow","description":"Run a … 491e317e'
            working_directory: '{"name":"working_directory","description… 314de0ed'
            write: '{"name":"write","description":"Create or… 47d8428c'
        - *a17
      listeners: []
      registered: []
    appended: []
    listeners: []
files:
  packageName: dsh-sample
  changed:
    - name: user/.dsh/.credentials.yaml
    - name: user/.dsh/backup-owner
      place:
        file: cases/files-left/second-start/faulty.js
        line: 7
    - name: user/.dsh/first-start
      place:
        file: cases/tools-lost/once-only/faulty.js
        line: 7
    - name: user/.dsh/last-start
      place:
        file: cases/swallowed-error/second-start/faulty.js
        line: 11
    - name: user/.dsh/storages/session_projcache/sessions/session-289c65aa-281b-4796-b80f-d24de0268e6e.json
    - name: user/.dsh/storages/session_projcache/sessions/session-3990527a-a622-42fb-93b3-7aec1316e03d.json
    - name: user/.dsh/storages/session_projcache/sessions/session-47dd3bfb-7a8d-4802-b4e5-77fcac30f168.json
    - name: user/.dsh/storages/session_projcache/sessions/session-4a3d3bee-8bf1-403b-93e2-f015f7491423.json
    - name: user/.dsh/storages/session_projcache/sessions/session-83f77eda-d3f2-49bf-8a76-a47affa81be6.json
    - name: user/.dsh/storages/workspace.json
    - name: user/.dsh/timer-owner
      place:
        file: cases/leftover/second-start/faulty.js
        line: 6
    - name: user/.dsh/storages/session_projcache/sessions/session-f4b6a036-5d5c-4634-8d6b-30fc7e78b2be.json
    - name: user/backup.json
      place:
        file: cases/files-left/second-start/faulty.js
        line: 11
  readInStartFolder: []
  isStartFolderInRequests: false
promptComparisons:
  sets:
    - between: steps
      turns:
        - *a10
    - between: steps
      turns:
        - *a12
    - between: steps
      turns:
        - *a14
    - between: steps
      turns:
        - *a15
    - between: turns
      turns:
        - *a10
        - *a18
    - between: sessions
      turns:
        - *a10
        - *a19
    - between: restarts
      turns:
        - *a19
        - *a20
  timesOfDay:
    - 0:15
    - 0:15
    - 0:14
    - 0:14
savedSettings: []
resumedAfterRemoval:
  - first: *a10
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
      requests: *a21
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a12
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
      requests: *a22
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a14
    turn:
      preset: minimal
      isFirst: false
      isInDefaultPreset: false
      timeoutMs: 20000
      turn:
        reply: A project with a README.
        toolCalls: []
      requests: *a23
      prompts: []
      listeners: []
      registered: []
    appended: []
    listeners: []
  - first: *a15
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
      requests: *a24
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
