"""Writes a Llama model in Hugging Face's layout as a GGUF file: to-gguf.py FOLDER FILE.

llama.cpp's own converter is in no package, and needs PyTorch. Its `gguf` library does most of the work.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from gguf.utility import SafetensorsLocal

folder, target = Path(sys.argv[1]), sys.argv[2]
config = json.loads((folder / "config.json").read_text())
tokenizer = json.loads((folder / "tokenizer.json").read_text())
heads, layers = config["num_attention_heads"], config["num_hidden_layers"]

writer = gguf.GGUFWriter(target, "llama")
writer.add_block_count(layers)
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(heads)
writer.add_head_count_kv(config["num_key_value_heads"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
writer.add_rope_freq_base(config["rope_theta"])

vocabulary = tokenizer["model"]["vocab"]
tokens = sorted(vocabulary, key=vocabulary.get)
special = {token["content"] for token in tokenizer["added_tokens"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)
writer.add_add_bos_token(False)

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
with SafetensorsLocal(folder / "model.safetensors") as tensors:
    for name, tensor in tensors.items():
        assert tensor.dtype == "BF16", f"{name} is {tensor.dtype}"
        raw = np.asarray(tensor.mmap_bytes())
        gguf_name = names.get_name(name, try_suffixes=[".weight"])
        if len(tensor.shape) == 1:
            writer.add_tensor(gguf_name, gguf.dequantize(raw, gguf.GGMLQuantizationType.BF16))
            continue
        rows = raw.reshape(tensor.shape[0], -1)
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # Hugging Face rotates the two halves of a head against each other, and llama.cpp rotates neighbours.
            half_head = config["hidden_size"] // heads // 2
            rows = rows.reshape(-1, 2, half_head, rows.shape[1]).swapaxes(1, 2).reshape(rows.shape)
        writer.add_tensor(gguf_name, rows, raw_dtype=gguf.GGMLQuantizationType.BF16)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
