# The stock SDK server, for a host that ships no sdk profile. Its peers come from the host.
nodeLinker: hoisted
autoInstallPeers: false
