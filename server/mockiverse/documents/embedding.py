"""Turns text into vectors, with a sentence-embedding model in ONNX form."""

import hashlib
import os
from functools import cache
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.names import clip, listing

# Unless told before it loads, ONNX Runtime reports its use to its makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
try:
    import numpy as np
    import onnxruntime
    from numpy.typing import NDArray
    from tokenizers import Tokenizer, Truncation
except ImportError as error:
    raise InputError(
        f"The hybrid retriever needs {error.name}. Install Mockiverse with its extra, as in "
        "`pip install -e '.[hybrid]'` in a clone, or leave out --retriever."
    ) from None

_VARIABLE = "MOCKIVERSE_EMBEDDING_MODEL"
_DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_GRAPHS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_MOST_TOKENS = 256
_ADVICE = f"Set {_VARIABLE} to a folder that has a model's {_TOKENIZER} and model.onnx"


class Embedder:
    """A loaded embedding model and its tokenizer."""

    def __init__(self, graph: Path, tokenizer: Path) -> None:
        with graph.open("rb") as file:
            self.identity = hashlib.file_digest(file, "sha256").hexdigest()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # callers embed each text in its own thread
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._tokenizer = Tokenizer.from_file(tokenizer).compile()
        self.dimensions = len(self.embed("probe"))

    def embed(self, text: str) -> NDArray[np.float32]:
        """A unit vector. In a batch, a quantised model would let the other texts change it."""
        tokens = self._tokenizer.encode(text, padding=None, truncation=Truncation(_MOST_TOKENS))
        ids = np.array([tokens.ids], dtype=np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids)}
        feed = {name: known.get(name, np.zeros_like(ids)) for name in self._inputs}
        mean = self._session.run(None, feed)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)


def embedder() -> Embedder:
    """The model that the operator chose."""
    return _load(os.environ.get(_VARIABLE) or _DEFAULT_MODEL)


@cache
def _load(model: str) -> Embedder:
    folder = Path(model).expanduser()
    is_path = folder.exists() or folder.is_absolute() or model.startswith(".")
    files = _in_folder(folder) if is_path else _from_hub(model)
    try:
        return Embedder(*files)
    except Exception as error:  # both libraries raise bare exceptions
        cause = clip(str(error), 200)
        raise InputError(f"{model} is no embedding model ({cause}). {_ADVICE}.") from None


def _in_folder(folder: Path) -> tuple[Path, Path]:
    graph = next((folder / name for name in _GRAPHS if (folder / name).is_file()), None)
    if graph is None or not (folder / _TOKENIZER).is_file():
        raise InputError(f"There is no model in {folder}. {_ADVICE}.")
    return graph, folder / _TOKENIZER


def _from_hub(model: str) -> tuple[Path, Path]:
    from huggingface_hub import (
        get_hf_file_metadata,
        hf_hub_download,
        hf_hub_url,
        try_to_load_from_cache,
    )
    from huggingface_hub.errors import RemoteEntryNotFoundError

    def fetch(*names: str) -> Path:
        # The cache first: a model that was fetched once needs no network, and never changes.
        for name in names:
            if isinstance(cached := try_to_load_from_cache(model, name), str):
                return Path(cached)
        for name in names:
            try:
                # With no network this fails at once, where a download would retry for long.
                get_hf_file_metadata(hf_hub_url(model, name))
                return Path(hf_hub_download(model, name))
            except RemoteEntryNotFoundError:
                continue
        raise FileNotFoundError(f"it has no {listing(names, 'or')}")

    try:
        return fetch(*_GRAPHS), fetch(_TOKENIZER)
    except Exception as error:  # its HTTP client's errors share no base with its own
        cause = clip(str(error).strip().split("\n")[0], 200)
        raise InputError(
            f"The model {model} could not be fetched from Hugging Face ({cause}). "
            f"{_ADVICE}, or check the name and the connection."
        ) from None
