"""Fine-tunes a small model on exported examples, and then with GRPO. It runs on a CPU.

pip install -r examples/trl_training/requirements.txt
mockiverse export sft --domain crm --kind selection --max-tools 2 --out sft.jsonl
python examples/trl_training/train.py sft.jsonl --domain crm --kind selection
"""

import argparse
import os

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

from datasets import Dataset, load_dataset
from transformers import AutoTokenizer
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer
from trl.chat_template_utils import qwen2_5_chat_template

from mockiverse import Mockiverse, TrlEnvironment

parser = argparse.ArgumentParser()
parser.add_argument("examples")
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--suite")
parser.add_argument("--domain", default=())
parser.add_argument("--kind", default=())
parser.add_argument("--sft-steps", type=int, default=20)
parser.add_argument("--grpo-steps", type=int, default=3)
parser.add_argument("--out", default="trained")
options = parser.parse_args()

tokenizer = AutoTokenizer.from_pretrained(options.model)
if "tools" not in tokenizer.chat_template:
    # SmolLM2's own template leaves tools out. Qwen's has them, and the same special tokens.
    tokenizer.chat_template = qwen2_5_chat_template
shared = {
    "output_dir": options.out,
    "logging_steps": 1,
    "save_strategy": "no",
    "report_to": "none",
    "bf16": False,
    "gradient_checkpointing": False,
}

sft = SFTTrainer(
    options.model,
    SFTConfig(
        max_steps=options.sft_steps,
        per_device_train_batch_size=1,
        learning_rate=3e-4,
        max_length=None,  # the default would cut long examples short
        assistant_only_loss=True,
        **shared,
    ),
    train_dataset=load_dataset("json", data_files=options.examples, split="train"),
    processing_class=tokenizer,
)
sft.train()

with Mockiverse() as world:
    tasks = world.tasks(suite=options.suite, domains=options.domain, kinds=options.kind)
    environment = TrlEnvironment(world, tasks, shortlist_size=2, label="grpo")
    grpo = GRPOTrainer(
        sft.model,
        [environment.passed, environment.progress],
        GRPOConfig(
            max_steps=options.grpo_steps,
            per_device_train_batch_size=4,
            num_generations=4,
            max_completion_length=192,
            **shared,
        ),
        train_dataset=Dataset.from_list(environment.rows),
        environment_factory=environment.factories,
        processing_class=tokenizer,
    )
    grpo.train()
    grpo.save_model()
