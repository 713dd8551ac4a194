"""Writes two small models that take the Compose file's arguments into the folder that is named.

SmolLM2 gets a longer window, a chat template with tools, and the tokens that Qwen3's reasoning parser looks for.
vLLM serves /v1/systemone only for some architectures, so the second is a Qwen3 with random weights.
"""
import json
import shutil
import sys
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from transformers import AutoTokenizer, Qwen3Config, Qwen3ForCausalLM

root = Path(sys.argv[1])
small = root / "SmolLM2-360M-Instruct"
shutil.copytree(snapshot_download(f"HuggingFaceTB/{small.name}", allow_patterns=["*.json", "*.safetensors"]), small)

# Two tokens that the model has and chat never uses take the names, so that no weight changes.
for name in ["tokenizer.json", "tokenizer_config.json", "vocab.json"]:
    text = (small / name).read_text()
    (small / name).write_text(text.replace("<repo_name>", "<think>").replace("<reponame>", "</think>"))
(small / "chat_template.jinja").write_text((Path(__file__).parent / "tool-template.jinja").read_text())
for name, values in [
    ("config.json", {"max_position_embeddings": 32768}),
    ("generation_config.json", {"temperature": 0, "max_new_tokens": 96}),
]:
    (small / name).write_text(json.dumps(json.loads((small / name).read_text()) | values))

tokenizer = AutoTokenizer.from_pretrained(small)
torch.manual_seed(0)
config = Qwen3Config(
    vocab_size=len(tokenizer), hidden_size=128, intermediate_size=256, num_hidden_layers=2, num_attention_heads=2,
    num_key_value_heads=2, head_dim=64, max_position_embeddings=32768, eos_token_id=tokenizer.eos_token_id,
)
Qwen3ForCausalLM(config).to(torch.bfloat16).save_pretrained(root / "random-qwen3")
tokenizer.save_pretrained(root / "random-qwen3")
