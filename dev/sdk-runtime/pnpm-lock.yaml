lockfileVersion: '9.0'

settings:
  autoInstallPeers: false
  excludeLinksFromLockfile: false

importers:

  .:
    dependencies:
      '@deepseek-ai/dsh-sdk-jsonrpc-server':
        specifier: 0.0.1-rc.5
        version: 0.0.1-rc.5(@deepseek-ai/dsh-sdk-protocol@0.0.1-rc.1)
      '@deepseek-ai/dsh-sdk-protocol':
        specifier: 0.0.1-rc.1
        version: 0.0.1-rc.1

packages:

  '@deepseek-ai/cosmokit@1.8.5':
    resolution: {integrity: sha512-LXsrlem9z8dq4sLflj2yuCuYX7KqhdzF5hZly3eZyuTo8d6oDSOXuEgC5DbQWKW+lksm6zmOutQLsP/ma6wR6A==}

  '@deepseek-ai/dsh-sdk-jsonrpc-server@0.0.1-rc.5':
    resolution: {integrity: sha512-QmYrp8XTlTIXt52wr+LmPLmradyrdnI2CZRm4ZDXez7pv/7wpHPfOg7yCuHi++rkVJOgzMpYlzDBXe3jF8c2iw==}
    peerDependencies:
      '@deepseek-ai/cordis': ^4.0.1-rc.4
      '@deepseek-ai/dsh-agent': ^0.0.1-rc.5
      '@deepseek-ai/dsh-invariants': ^0.0.1-rc.5
      '@deepseek-ai/dsh-llm': ^0.0.1-rc.5
      '@deepseek-ai/dsh-llm-deepseek': ^0.0.1-rc.5
      '@deepseek-ai/dsh-scope': ^0.0.1-rc.5
      '@deepseek-ai/dsh-sdk-protocol': ^0.0.1-rc.5
      '@deepseek-ai/dsh-session': ^0.0.1-rc.5
      '@deepseek-ai/dsh-subagent': ^0.0.1-rc.5

  '@deepseek-ai/dsh-sdk-protocol@0.0.1-rc.1':
    resolution: {integrity: sha512-qFR4rvJvgUTvzEtDPCQtzrAM0MS0WAjIyXiWcYeNj+dJjSHXm8/9TJBzNAscrR4V7aI4tnx6tdfw5OlYyHzj6g==}
    peerDependencies:
      '@deepseek-ai/cordis': ^4.0.1-rc.1
      '@deepseek-ai/dsh-invariants': ^0.0.1-rc.1
      '@deepseek-ai/dsh-llm': ^0.0.1-rc.1
      '@deepseek-ai/dsh-session': ^0.0.1-rc.1
      '@deepseek-ai/dsh-subagent': ^0.0.1-rc.1

  '@deepseek-ai/schemastery@3.18.4':
    resolution: {integrity: sha512-SSXO6tYuyrIqKVbmOnIq0s+riUywYzouFMcnBluHF9n4KMo2G8HvEzhCYj6pj2617/glOjbJuVInJ9hfONsjkg==}

  '@standard-schema/spec@1.1.0':
    resolution: {integrity: sha512-l2aFy5jALhniG5HgqrD6jXLi/rUWrKvqN/qJx6yoJsgKhblVd+iqqU4RCXavm/jPityDo5TCvKMnpjKnOriy0w==}

snapshots:

  '@deepseek-ai/cosmokit@1.8.5': {}

  '@deepseek-ai/dsh-sdk-jsonrpc-server@0.0.1-rc.5(@deepseek-ai/dsh-sdk-protocol@0.0.1-rc.1)':
    dependencies:
      '@deepseek-ai/dsh-sdk-protocol': 0.0.1-rc.1
      '@deepseek-ai/schemastery': 3.18.4

  '@deepseek-ai/dsh-sdk-protocol@0.0.1-rc.1': {}

  '@deepseek-ai/schemastery@3.18.4':
    dependencies:
      '@deepseek-ai/cosmokit': 1.8.5
      '@standard-schema/spec': 1.1.0

  '@standard-schema/spec@1.1.0': {}
