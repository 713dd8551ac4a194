"""Checks `vllm serve` arguments and chat requests with the installed vLLM's own code. Needs no GPU.

Reads {"argv": [...], "requests": [...]} from the file named by its argument, and raises on the first
thing that vLLM would refuse or ignore. scripts/check-vllm.ts runs it.
"""
import json
import os
import sys

# The parser needs some platform to compute its defaults.
os.environ.update(VLLM_TARGET_DEVICE="cpu", HF_HUB_OFFLINE="1", VLLM_NO_USAGE_STATS="1")

import vllm
from vllm.config import CacheConfig
from vllm.entrypoints.cli.serve import ServeSubcommand
from vllm.entrypoints.openai.chat_completion.protocol import ChatCompletionRequest
from vllm.reasoning import ReasoningParserManager
from vllm.tool_parsers import ToolParserManager
from vllm.utils.argparse_utils import FlexibleArgumentParser

with open(sys.argv[1], encoding="utf-8") as file:
    job = json.load(file)
assert vllm.__version__.split("+")[0] == job["version"], f"this is vLLM {vllm.__version__}"

command, parser = ServeSubcommand(), FlexibleArgumentParser(prog="vllm")
command.subparser_init(parser.add_subparsers(dest="subparser"))
args = parser.parse_args(["serve", *job["argv"]])
command.validate(args)
ToolParserManager.get_tool_parser(args.tool_call_parser)
ReasoningParserManager.get_reasoning_parser(args.reasoning_parser)
CacheConfig(gpu_memory_utilization=args.gpu_memory_utilization)
print(f"vLLM {vllm.__version__} accepts the command line: {args.model_tag} as {args.served_model_name}")

for body in job["requests"]:
    ignored = set(body) - set(ChatCompletionRequest.model_fields)
    assert not ignored, f"vLLM ignores {sorted(ignored)}"
    assert body["model"] in args.served_model_name, f"{body['model']} is not served"
    # Messages are validated only as they are read.
    ChatCompletionRequest.model_validate(body).model_dump_json(warnings=False)
print(f"It accepts all {len(job['requests'])} requests, with the fields {sorted({k for r in job['requests'] for k in r})}")
